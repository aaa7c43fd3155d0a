-- Written by record_flights.py.
PRAGMA application_id = 1886352754;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE bottles (
    id INTEGER PRIMARY KEY,
    seat_id INTEGER NOT NULL REFERENCES seats ON DELETE CASCADE,
    name TEXT NOT NULL,
    style TEXT,
    origin TEXT,
    price REAL
, meant_for INTEGER REFERENCES flights ON DELETE SET NULL) STRICT;
INSERT INTO "bottles" VALUES(1,20,'Altbier',NULL,NULL,NULL,NULL);
INSERT INTO "bottles" VALUES(2,21,'Bock',NULL,NULL,NULL,NULL);
INSERT INTO "bottles" VALUES(3,24,'Pils',NULL,NULL,NULL,NULL);
INSERT INTO "bottles" VALUES(4,25,'Pils',NULL,NULL,NULL,NULL);
INSERT INTO "bottles" VALUES(5,26,'Gose',NULL,NULL,NULL,NULL);
INSERT INTO "bottles" VALUES(6,26,'Porter',NULL,NULL,NULL,NULL);
INSERT INTO "bottles" VALUES(7,36,'IPA',NULL,NULL,NULL,NULL);
INSERT INTO "bottles" VALUES(8,37,'IPA',NULL,NULL,NULL,NULL);
INSERT INTO "bottles" VALUES(9,38,'Stout',NULL,NULL,NULL,NULL);
INSERT INTO "bottles" VALUES(10,40,'Pils',NULL,NULL,NULL,NULL);
INSERT INTO "bottles" VALUES(11,40,'Pils',NULL,NULL,NULL,NULL);
INSERT INTO "bottles" VALUES(12,41,'Sour',NULL,NULL,NULL,NULL);
CREATE TABLE bringers (
    sample_id INTEGER NOT NULL REFERENCES samples ON DELETE CASCADE,
    seat_id INTEGER NOT NULL REFERENCES seats ON DELETE CASCADE,
    PRIMARY KEY (sample_id, seat_id)
) STRICT, WITHOUT ROWID;
INSERT INTO "bringers" VALUES(3,4);
INSERT INTO "bringers" VALUES(1,5);
INSERT INTO "bringers" VALUES(2,5);
INSERT INTO "bringers" VALUES(1,6);
INSERT INTO "bringers" VALUES(2,6);
INSERT INTO "bringers" VALUES(7,8);
INSERT INTO "bringers" VALUES(7,9);
INSERT INTO "bringers" VALUES(6,11);
INSERT INTO "bringers" VALUES(9,13);
INSERT INTO "bringers" VALUES(8,14);
INSERT INTO "bringers" VALUES(8,15);
INSERT INTO "bringers" VALUES(12,21);
INSERT INTO "bringers" VALUES(14,24);
INSERT INTO "bringers" VALUES(15,26);
INSERT INTO "bringers" VALUES(16,30);
INSERT INTO "bringers" VALUES(17,31);
CREATE TABLE cohosts (
    tasting_id INTEGER NOT NULL REFERENCES tastings ON DELETE CASCADE,
    taster_id INTEGER NOT NULL REFERENCES tasters ON DELETE CASCADE,
    PRIMARY KEY (tasting_id, taster_id)
) STRICT, WITHOUT ROWID;
CREATE TABLE distinct_items (
    item_id INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    other_id INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    PRIMARY KEY (item_id, other_id)
) STRICT, WITHOUT ROWID;
CREATE TABLE entrants (
    sample_id INTEGER NOT NULL REFERENCES samples ON DELETE CASCADE,
    seat_id INTEGER NOT NULL REFERENCES seats ON DELETE CASCADE,
    typed_by INTEGER REFERENCES tasters ON DELETE SET NULL,  -- nobody else sees it before the reveal
    PRIMARY KEY (sample_id, seat_id)
) STRICT, WITHOUT ROWID;
INSERT INTO "entrants" VALUES(1,5,1);
INSERT INTO "entrants" VALUES(2,6,1);
INSERT INTO "entrants" VALUES(3,4,1);
INSERT INTO "entrants" VALUES(8,14,1);
INSERT INTO "entrants" VALUES(9,13,1);
INSERT INTO "entrants" VALUES(28,43,1);
INSERT INTO "entrants" VALUES(29,44,1);
INSERT INTO "entrants" VALUES(30,45,1);
INSERT INTO "entrants" VALUES(32,51,1);
CREATE TABLE "flights" (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    tasting_id INTEGER NOT NULL REFERENCES tastings ON DELETE CASCADE,
    name TEXT,  -- none while it is the only one
    state TEXT NOT NULL DEFAULT 'open' CHECK (state IN (
        'planned', 'open', 'closed', 'showing', 'revealed', 'cancelled', 'staged', 'discarded'
    )),
    resumes_as TEXT CHECK (resumes_as IN ('planned', 'open')),  -- set while cancelled with its whole tasting
    planned_glasses INTEGER NOT NULL DEFAULT 0,  -- comes back if all brought bottles are withdrawn
    kind TEXT NOT NULL DEFAULT 'score' CHECK (kind IN ('score', 'parts', 'ranking', 'triangle')),  -- of its scoresheet
    parts TEXT NOT NULL DEFAULT '[]',  -- each with its name and scale; low, high and step are their total's
    low REAL NOT NULL,
    high REAL NOT NULL,
    step REAL NOT NULL,
    questions TEXT NOT NULL DEFAULT '[]',  -- what tasters guess about each glass
    plan TEXT CHECK (plan IN ('orders', 'shares', 'flights')),  -- without one, all taste all in the same order
    share INTEGER,  -- with shares: how many glasses each taster gets
    is_final INTEGER NOT NULL DEFAULT 0,  -- it pours the other flights' leaders again
    pourer_id INTEGER REFERENCES tasters ON DELETE SET NULL,
    bagger_id INTEGER REFERENCES tasters ON DELETE SET NULL,
    opens_at INTEGER,  -- of a calendar's day
    closes_at INTEGER,
    remind_at INTEGER,
    reminded INTEGER NOT NULL DEFAULT 0,
    auto_reveal INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 0,  -- the latest in results
    rescored INTEGER NOT NULL DEFAULT 0,  -- a score changed after a reveal
    shown INTEGER NOT NULL DEFAULT 0,  -- places shown so far in a one-by-one reveal
    unposted INTEGER NOT NULL DEFAULT 0,  -- changes that the channel has yet to see
    last_swap INTEGER  -- makes a repeated request harmless
) STRICT;
INSERT INTO "flights" VALUES(1,1,'Heats','revealed',NULL,4,'score','[]',1.0,5.0,0.5,'[]','orders',NULL,0,NULL,NULL,NULL,NULL,NULL,0,0,1,0,0,0,NULL);
INSERT INTO "flights" VALUES(2,1,'Final','revealed',NULL,3,'score','[]',1.0,5.0,0.5,'[]','orders',NULL,1,1,NULL,NULL,NULL,NULL,0,0,1,0,0,0,NULL);
INSERT INTO "flights" VALUES(3,3,NULL,'revealed',NULL,3,'score','[]',1.0,5.0,0.5,'[]','orders',NULL,0,NULL,NULL,NULL,NULL,NULL,0,0,1,0,0,0,NULL);
INSERT INTO "flights" VALUES(4,4,NULL,'revealed',NULL,3,'score','[]',1.0,5.0,0.5,'[]',NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,0,0,1,0,0,0,NULL);
INSERT INTO "flights" VALUES(5,5,'Flight 1','revealed',NULL,2,'score','[]',1.0,5.0,0.5,'[]',NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,0,0,1,0,0,0,NULL);
INSERT INTO "flights" VALUES(6,5,'Flight 2','revealed',NULL,2,'score','[]',1.0,5.0,0.5,'[]',NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,0,0,1,0,0,0,NULL);
INSERT INTO "flights" VALUES(7,7,NULL,'revealed',NULL,3,'score','[]',1.0,5.0,0.5,'[]',NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,0,0,1,0,0,0,NULL);
INSERT INTO "flights" VALUES(8,8,NULL,'open',NULL,3,'score','[]',1.0,5.0,0.5,'[]',NULL,NULL,0,1,NULL,NULL,NULL,NULL,0,0,0,0,0,0,NULL);
INSERT INTO "flights" VALUES(9,9,NULL,'open',NULL,4,'score','[]',1.0,5.0,0.5,'[]',NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,0,0,0,0,0,0,NULL);
INSERT INTO "flights" VALUES(10,10,NULL,'open',NULL,4,'score','[]',1.0,5.0,0.5,'[]','orders',NULL,0,NULL,NULL,NULL,NULL,NULL,0,0,0,0,0,0,NULL);
INSERT INTO "flights" VALUES(11,11,NULL,'open',NULL,2,'score','[]',1.0,5.0,0.5,'[]',NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,0,0,0,0,0,0,NULL);
CREATE TABLE imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    uploaded_at INTEGER NOT NULL,
    filename TEXT NOT NULL,
    url TEXT,  -- null once it is imported
    settings TEXT NOT NULL  -- how to read it
) STRICT;
CREATE TABLE items (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    merged_into INTEGER REFERENCES items ON DELETE SET NULL,
    UNIQUE (server_id, key)
) STRICT;
INSERT INTO "items" VALUES(1,1456089543475200000,'ipa','IPA',NULL);
INSERT INTO "items" VALUES(3,1456089543475200000,'stout','Stout',NULL);
INSERT INTO "items" VALUES(4,1456089543475200000,'mild','Mild',NULL);
INSERT INTO "items" VALUES(8,1456089543475200000,'alt','Alt',NULL);
INSERT INTO "items" VALUES(9,1456089543475200000,'bock','bock',NULL);
INSERT INTO "items" VALUES(10,1456089543475200000,'cider','Cider',NULL);
INSERT INTO "items" VALUES(11,1456089543475200000,'dusseldorfalt','Düsseldorf Alt',NULL);
INSERT INTO "items" VALUES(14,1456089543475200000,'pils','Pils',NULL);
INSERT INTO "items" VALUES(15,1456089543475200000,'gose','Gose',NULL);
INSERT INTO "items" VALUES(17,1456089543475200000,'porter','Porter',NULL);
INSERT INTO "items" VALUES(18,1456089543475200000,'kolsch','KOLSCH',NULL);
INSERT INTO "items" VALUES(19,1456089543475200000,'sour','Sour',NULL);
CREATE TABLE late_scores (
    sample_id INTEGER NOT NULL REFERENCES samples ON DELETE CASCADE,
    taster_id INTEGER NOT NULL REFERENCES tasters ON DELETE CASCADE,
    score REAL NOT NULL,
    PRIMARY KEY (sample_id, taster_id)
) STRICT, WITHOUT ROWID;
CREATE TABLE "leaderboards" (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    category INTEGER NOT NULL,
    year INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,  -- of what was fitted
    board BLOB NOT NULL,
    PRIMARY KEY (server_id, category, year, fingerprint)
) STRICT;
CREATE TABLE marks (
    seat_id INTEGER NOT NULL,
    sample_id INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('part', 'guess', 'place', 'cup', 'pick', 'preference')),
    number INTEGER NOT NULL,  -- which of the flight's parts or questions, or of the taster's cups
    value ANY,
    comment TEXT,
    counts INTEGER NOT NULL DEFAULT 1,  -- settled when a guess is made: its maker was blind to the glass
    PRIMARY KEY (seat_id, sample_id, kind, number),
    FOREIGN KEY (seat_id, sample_id) REFERENCES servings ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE TABLE meta (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;
INSERT INTO "meta" VALUES('commands','d19a790835711ea977f504504ecd0598cc408a0089ab7597cbba4357a600216a');
CREATE TABLE notices (
    id INTEGER PRIMARY KEY,
    flight_id INTEGER NOT NULL REFERENCES flights ON DELETE CASCADE,
    kind TEXT NOT NULL,
    nonce INTEGER NOT NULL DEFAULT (abs(random() / 2)),  -- with which Discord drops a repeat of what did get through
    message_id INTEGER,  -- null until it is sent
    digest TEXT  -- of what it shows
) STRICT;
INSERT INTO "notices" VALUES(1,2,'opening',3776614234579048141,1456089543475200066,'b3570f64d2837a6a2234d775fae9a5dc2cbb1712700cc0ec7cfeca589e988278');
INSERT INTO "notices" VALUES(2,6,'opening',647041594420332459,1456089543475200190,'c411a4a866acccefff378f51ae985ebb28433ab7862d6b0bc14fcd3c4894f6e5');
CREATE TABLE overalls (
    id INTEGER PRIMARY KEY,
    tasting_id INTEGER NOT NULL REFERENCES tastings ON DELETE CASCADE,
    sources TEXT NOT NULL,  -- the flights' revisions, and each ranked item's glasses
    result TEXT NOT NULL,  -- as JSON, of which this or the next is null
    obstacle TEXT NOT NULL,
    message_id INTEGER,
    digest TEXT  -- of what it shows; null while it is a placeholder
) STRICT;
INSERT INTO "overalls" VALUES(1,1,'{"revisions":{"1":1,"2":1},"pours":{"1":[1,2,7],"3":[3,6],"4":[4,5]}}','null','{"type":"Obstacle","kind":"final","flights":[2]}',1456089543475200090,'e6258966c3e9ca610b6aa291095ce01d75d10412d724819ce9a558e472dfedd0');
INSERT INTO "overalls" VALUES(2,5,'{"revisions":{"5":1,"6":1},"pours":{"1":[1,3],"2":[2],"4":[4]}}','{"model":null,"version":2,"seed":0,"scale":{"low":1.0,"high":5.0,"step":0.5},"basis":"dirichlet","verdict":"close","p_lead":null,"rival":null,"items":[{"id":2,"n":3,"rank":1,"mean":4.0,"dirichlet":3.5333333333333337,"adjusted":null,"interval":null,"p_best":null,"quality":null,"firsts":0},{"id":1,"n":6,"rank":2,"mean":3.1666666666666665,"dirichlet":3.0833333333333335,"adjusted":null,"interval":null,"p_best":null,"quality":null,"firsts":0},{"id":4,"n":3,"rank":3,"mean":1.0,"dirichlet":1.7333333333333336,"adjusted":null,"interval":null,"p_best":null,"quality":null,"firsts":0}],"tasters":[{"id":0,"n":0,"harshness":null,"harshness_interval":null,"discrimination":null,"discrimination_interval":null,"agreement":null,"repeat_gap":null,"twins":[]},{"id":1,"n":0,"harshness":null,"harshness_interval":null,"discrimination":null,"discrimination_interval":null,"agreement":null,"repeat_gap":null,"twins":[]},{"id":2,"n":0,"harshness":null,"harshness_interval":null,"discrimination":null,"discrimination_interval":null,"agreement":null,"repeat_gap":null,"twins":[]}],"notes":[{"kind":"fallback","items":[],"camps":[]}],"awards":{"divisive_item":null,"toughest_taster":null,"generous_taster":null,"closest_taster":null},"effects":[],"parts":[],"triangle":null,"diagnostics":null,"tastings":1}','null',1456089543475200222,'f32a2dc356716b22411d5a0d0b737659ba535010e334d9ab1e6a7ed007a29e6e');
CREATE TABLE "posts" (
    flight_id INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    step INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    digest TEXT,  -- of what it shows; null while it is a placeholder
    reposted INTEGER NOT NULL DEFAULT 0,  -- a later message took over from it
    PRIMARY KEY (flight_id, message_id),
    FOREIGN KEY (flight_id, revision) REFERENCES results ON DELETE CASCADE
) STRICT;
INSERT INTO "posts" VALUES(1,1,0,1456089543475200088,'59d55e6038e4a611711452b480232255aa04f8e3e3dffa38cb5cb006cb403324',0);
INSERT INTO "posts" VALUES(2,1,0,1456089543475200089,'371bced924c860465ce5a587f37e65c0a77ffd43378efc9327ff215f6edf41d3',0);
INSERT INTO "posts" VALUES(3,1,0,1456089543475200137,'b5eaa8e669e87498faf4dd6b1dab0e0d369bbdee54994d6c94f0fcaf89bb22dc',0);
INSERT INTO "posts" VALUES(4,1,0,1456089543475200170,'783e3f2767bdefffa2ded0dd34b55f6b3a52044d144f8282a4c59d75b4998532',0);
INSERT INTO "posts" VALUES(5,1,0,1456089543475200218,'e21a692f798b51ac103f4d66e7f93c590387a7425ec810681b0c6616ce1958a0',0);
INSERT INTO "posts" VALUES(6,1,0,1456089543475200221,'23924a08f7fc077170e3d7e8d79efb856c34baeee6fc8fe5fc9fc5ff184a02d0',0);
INSERT INTO "posts" VALUES(7,1,0,1456089543475200254,'107144b47b54db7d93b73a5450fbe21ffc17039de6d8d5165408b4cda0064645',0);
CREATE TABLE results (
    flight_id INTEGER NOT NULL REFERENCES "flights" ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    reason TEXT NOT NULL,
    one_by_one INTEGER NOT NULL,
    pours TEXT NOT NULL,  -- each ranked item's glasses
    dataset TEXT NOT NULL,
    result TEXT, correction TEXT,  -- with its seed and model version; null until the fit is done
    PRIMARY KEY (flight_id, revision)
) STRICT;
INSERT INTO "results" VALUES(1,1,'first',0,'{"1":[1,2],"3":[3],"4":[4]}','{"scale":{"low":1.0,"high":5.0,"step":0.5},"items":[1,3,4],"ratings":[[1,3,3.0,[]],[1,4,1.0,[]],[2,3,3.0,[]],[2,4,1.0,[]],[3,1,2.0,[]],[3,1,3.0,[]],[3,3,4.0,[]],[3,4,1.0,[]]]}','{"model":null,"version":2,"seed":0,"scale":{"low":1.0,"high":5.0,"step":0.5},"basis":"dirichlet","verdict":"close","p_lead":null,"rival":null,"items":[{"id":3,"n":3,"rank":1,"mean":3.3333333333333335,"dirichlet":2.9,"adjusted":null,"interval":null,"p_best":null,"quality":null,"firsts":0},{"id":1,"n":2,"rank":2,"mean":2.5,"dirichlet":2.375,"adjusted":null,"interval":null,"p_best":null,"quality":null,"firsts":0},{"id":4,"n":3,"rank":3,"mean":1.0,"dirichlet":1.5,"adjusted":null,"interval":null,"p_best":null,"quality":null,"firsts":0}],"tasters":[{"id":1,"n":2,"harshness":null,"harshness_interval":null,"discrimination":null,"discrimination_interval":null,"agreement":null,"repeat_gap":null,"twins":[]},{"id":2,"n":2,"harshness":null,"harshness_interval":null,"discrimination":null,"discrimination_interval":null,"agreement":null,"repeat_gap":null,"twins":[]},{"id":3,"n":4,"harshness":null,"harshness_interval":null,"discrimination":null,"discrimination_interval":null,"agreement":null,"repeat_gap":null,"twins":[]}],"notes":[{"kind":"fallback","items":[],"camps":[]}],"awards":{"divisive_item":null,"toughest_taster":null,"generous_taster":null,"closest_taster":null},"effects":[],"parts":[],"triangle":null,"diagnostics":null,"tastings":1}',NULL);
INSERT INTO "results" VALUES(2,1,'first',0,'{"5":[5],"6":[6],"7":[7]}','{"scale":{"low":1.0,"high":5.0,"step":0.5},"items":[5,6,7],"ratings":[[1,5,5.0,[]],[1,6,4.0,[]],[2,5,2.0,[]],[2,6,5.0,[]],[3,5,2.0,[]],[3,6,3.0,[]],[3,7,4.0,[]]]}','{"model":null,"version":2,"seed":0,"scale":{"low":1.0,"high":5.0,"step":0.5},"basis":"dirichlet","verdict":"close","p_lead":null,"rival":null,"items":[{"id":6,"n":3,"rank":1,"mean":4.0,"dirichlet":3.8285714285714283,"adjusted":null,"interval":null,"p_best":null,"quality":null,"firsts":0},{"id":7,"n":1,"rank":2,"mean":4.0,"dirichlet":3.714285714285714,"adjusted":null,"interval":null,"p_best":null,"quality":null,"firsts":0},{"id":5,"n":3,"rank":3,"mean":3.0,"dirichlet":3.2285714285714286,"adjusted":null,"interval":null,"p_best":null,"quality":null,"firsts":0}],"tasters":[{"id":1,"n":2,"harshness":null,"harshness_interval":null,"discrimination":null,"discrimination_interval":null,"agreement":null,"repeat_gap":null,"twins":[]},{"id":2,"n":2,"harshness":null,"harshness_interval":null,"discrimination":null,"discrimination_interval":null,"agreement":null,"repeat_gap":null,"twins":[]},{"id":3,"n":3,"harshness":null,"harshness_interval":null,"discrimination":null,"discrimination_interval":null,"agreement":null,"repeat_gap":null,"twins":[]}],"notes":[{"kind":"fallback","items":[],"camps":[]},{"kind":"one_score","items":[7],"camps":[]}],"awards":{"divisive_item":null,"toughest_taster":null,"generous_taster":null,"closest_taster":null},"effects":[],"parts":[],"triangle":null,"diagnostics":null,"tastings":1}',NULL);
INSERT INTO "results" VALUES(3,1,'first',0,'{"1":[1],"2":[2],"3":[3]}','{"scale":{"low":1.0,"high":5.0,"step":0.5},"items":[1,2,3],"ratings":[[1,2,1.0,[]],[1,3,2.0,[]],[2,1,4.0,[]],[2,2,2.0,[]],[3,1,5.0,[]],[3,2,4.0,[]],[3,3,3.0,[]],[4,1,2.0,[]],[4,2,5.0,[]],[4,3,3.0,[]],[5,1,2.0,[]],[5,2,3.0,[]],[5,3,4.0,[]]]}','{"model":null,"version":2,"seed":0,"scale":{"low":1.0,"high":5.0,"step":0.5},"basis":"dirichlet","verdict":"close","p_lead":null,"rival":null,"items":[{"id":1,"n":4,"rank":1,"mean":3.25,"dirichlet":3.192307692307692,"adjusted":null,"interval":null,"p_best":null,"quality":null,"firsts":0},{"id":3,"n":4,"rank":2,"mean":3.0,"dirichlet":3.0256410256410255,"adjusted":null,"interval":null,"p_best":null,"quality":null,"firsts":0},{"id":2,"n":5,"rank":2,"mean":3.0,"dirichlet":3.021978021978022,"adjusted":null,"interval":null,"p_best":null,"quality":null,"firsts":0}],"tasters":[{"id":1,"n":2,"harshness":null,"harshness_interval":null,"discrimination":null,"discrimination_interval":null,"agreement":null,"repeat_gap":null,"twins":[]},{"id":2,"n":2,"harshness":null,"harshness_interval":null,"discrimination":null,"discrimination_interval":null,"agreement":null,"repeat_gap":null,"twins":[]},{"id":3,"n":3,"harshness":null,"harshness_interval":null,"discrimination":null,"discrimination_interval":null,"agreement":null,"repeat_gap":null,"twins":[]},{"id":4,"n":3,"harshness":null,"harshness_interval":null,"discrimination":null,"discrimination_interval":null,"agreement":null,"repeat_gap":null,"twins":[]},{"id":5,"n":3,"harshness":null,"harshness_interval":null,"discrimination":null,"discrimination_interval":null,"agreement":null,"repeat_gap":null,"twins":[]}],"notes":[{"kind":"fallback","items":[],"camps":[]}],"awards":{"divisive_item":null,"toughest_taster":null,"generous_taster":null,"closest_taster":null},"effects":[],"parts":[],"triangle":null,"diagnostics":null,"tastings":1}',NULL);
INSERT INTO "results" VALUES(4,1,'first',0,'{"1":[1],"2":[2],"3":[3]}','{"scale":{"low":1.0,"high":5.0,"step":0.5},"items":[1,2,3],"ratings":[[1,1,5.0,[]],[1,2,4.0,[]],[1,3,3.0,[]],[2,1,2.0,[]],[2,2,5.0,[]],[2,3,3.0,[]],[3,1,2.0,[]],[3,2,3.0,[]],[3,3,4.0,[]]]}','{"model":null,"version":2,"seed":0,"scale":{"low":1.0,"high":5.0,"step":0.5},"basis":"dirichlet","verdict":"close","p_lead":null,"rival":null,"items":[{"id":2,"n":3,"rank":1,"mean":4.0,"dirichlet":3.7777777777777777,"adjusted":null,"interval":null,"p_best":null,"quality":null,"firsts":0},{"id":3,"n":3,"rank":2,"mean":3.3333333333333335,"dirichlet":3.3777777777777778,"adjusted":null,"interval":null,"p_best":null,"quality":null,"firsts":0},{"id":1,"n":3,"rank":3,"mean":3.0,"dirichlet":3.177777777777778,"adjusted":null,"interval":null,"p_best":null,"quality":null,"firsts":0}],"tasters":[{"id":1,"n":3,"harshness":null,"harshness_interval":null,"discrimination":null,"discrimination_interval":null,"agreement":null,"repeat_gap":null,"twins":[]},{"id":2,"n":3,"harshness":null,"harshness_interval":null,"discrimination":null,"discrimination_interval":null,"agreement":null,"repeat_gap":null,"twins":[]},{"id":3,"n":3,"harshness":null,"harshness_interval":null,"discrimination":null,"discrimination_interval":null,"agreement":null,"repeat_gap":null,"twins":[]}],"notes":[{"kind":"fallback","items":[],"camps":[]}],"awards":{"divisive_item":null,"toughest_taster":null,"generous_taster":null,"closest_taster":null},"effects":[],"parts":[],"triangle":null,"diagnostics":null,"tastings":1}',NULL);
INSERT INTO "results" VALUES(5,1,'first',0,'{"1":[1],"2":[2]}','{"scale":{"low":1.0,"high":5.0,"step":0.5},"items":[1,2],"ratings":[[1,1,5.0,[]],[1,2,4.0,[]],[2,1,2.0,[]],[2,2,5.0,[]],[3,1,2.0,[]],[3,2,3.0,[]]]}','{"model":null,"version":2,"seed":0,"scale":{"low":1.0,"high":5.0,"step":0.5},"basis":"dirichlet","verdict":"close","p_lead":null,"rival":null,"items":[{"id":2,"n":3,"rank":1,"mean":4.0,"dirichlet":3.8,"adjusted":null,"interval":null,"p_best":null,"quality":null,"firsts":0},{"id":1,"n":3,"rank":2,"mean":3.0,"dirichlet":3.2,"adjusted":null,"interval":null,"p_best":null,"quality":null,"firsts":0}],"tasters":[{"id":1,"n":2,"harshness":null,"harshness_interval":null,"discrimination":null,"discrimination_interval":null,"agreement":null,"repeat_gap":null,"twins":[]},{"id":2,"n":2,"harshness":null,"harshness_interval":null,"discrimination":null,"discrimination_interval":null,"agreement":null,"repeat_gap":null,"twins":[]},{"id":3,"n":2,"harshness":null,"harshness_interval":null,"discrimination":null,"discrimination_interval":null,"agreement":null,"repeat_gap":null,"twins":[]}],"notes":[{"kind":"fallback","items":[],"camps":[]}],"awards":{"divisive_item":null,"toughest_taster":null,"generous_taster":null,"closest_taster":null},"effects":[],"parts":[],"triangle":null,"diagnostics":null,"tastings":1}',NULL);
INSERT INTO "results" VALUES(6,1,'first',0,'{"3":[3],"4":[4]}','{"scale":{"low":1.0,"high":5.0,"step":0.5},"items":[3,4],"ratings":[[1,3,3.0,[]],[1,4,1.0,[]],[2,3,3.0,[]],[2,4,1.0,[]],[3,3,4.0,[]],[3,4,1.0,[]]]}','{"model":null,"version":2,"seed":0,"scale":{"low":1.0,"high":5.0,"step":0.5},"basis":"dirichlet","verdict":"close","p_lead":null,"rival":null,"items":[{"id":3,"n":3,"rank":1,"mean":3.3333333333333335,"dirichlet":2.8666666666666663,"adjusted":null,"interval":null,"p_best":null,"quality":null,"firsts":0},{"id":4,"n":3,"rank":2,"mean":1.0,"dirichlet":1.4666666666666666,"adjusted":null,"interval":null,"p_best":null,"quality":null,"firsts":0}],"tasters":[{"id":1,"n":2,"harshness":null,"harshness_interval":null,"discrimination":null,"discrimination_interval":null,"agreement":null,"repeat_gap":null,"twins":[]},{"id":2,"n":2,"harshness":null,"harshness_interval":null,"discrimination":null,"discrimination_interval":null,"agreement":null,"repeat_gap":null,"twins":[]},{"id":3,"n":2,"harshness":null,"harshness_interval":null,"discrimination":null,"discrimination_interval":null,"agreement":null,"repeat_gap":null,"twins":[]}],"notes":[{"kind":"fallback","items":[],"camps":[]}],"awards":{"divisive_item":null,"toughest_taster":null,"generous_taster":null,"closest_taster":null},"effects":[],"parts":[],"triangle":null,"diagnostics":null,"tastings":1}',NULL);
INSERT INTO "results" VALUES(7,1,'first',0,'{"1":[1,3],"2":[2]}','{"scale":{"low":1.0,"high":5.0,"step":0.5},"items":[1,2],"ratings":[[1,1,2.0,[]],[1,2,3.0,[]],[1,1,4.0,[]],[2,1,5.0,[]],[2,2,4.0,[]],[2,1,3.0,[]],[3,1,2.0,[]],[3,2,5.0,[]],[3,1,3.0,[]]]}','{"model":null,"version":2,"seed":0,"scale":{"low":1.0,"high":5.0,"step":0.5},"basis":"dirichlet","verdict":"close","p_lead":null,"rival":null,"items":[{"id":2,"n":3,"rank":1,"mean":4.0,"dirichlet":3.7777777777777777,"adjusted":null,"interval":null,"p_best":null,"quality":null,"firsts":0},{"id":1,"n":6,"rank":2,"mean":3.1666666666666665,"dirichlet":3.236111111111111,"adjusted":null,"interval":null,"p_best":null,"quality":null,"firsts":0}],"tasters":[{"id":1,"n":3,"harshness":null,"harshness_interval":null,"discrimination":null,"discrimination_interval":null,"agreement":null,"repeat_gap":null,"twins":[]},{"id":2,"n":3,"harshness":null,"harshness_interval":null,"discrimination":null,"discrimination_interval":null,"agreement":null,"repeat_gap":null,"twins":[]},{"id":3,"n":3,"harshness":null,"harshness_interval":null,"discrimination":null,"discrimination_interval":null,"agreement":null,"repeat_gap":null,"twins":[]}],"notes":[{"kind":"fallback","items":[],"camps":[]}],"awards":{"divisive_item":null,"toughest_taster":null,"generous_taster":null,"closest_taster":null},"effects":[],"parts":[],"triangle":null,"diagnostics":null,"tastings":1}',NULL);
CREATE TABLE samples (
    id INTEGER PRIMARY KEY,
    flight_id INTEGER NOT NULL REFERENCES "flights" ON DELETE CASCADE,
    glass INTEGER NOT NULL,
    voided INTEGER NOT NULL DEFAULT 0,
    name TEXT,
    style TEXT,
    origin TEXT,
    price REAL,
    typed_by TEXT NOT NULL DEFAULT '{}',  -- field -> taster id: nobody else sees it before the reveal
    bag TEXT,
    in_lineup INTEGER NOT NULL DEFAULT 0,
    item_id INTEGER REFERENCES items ON DELETE SET NULL, shown_as TEXT, repours INTEGER REFERENCES samples ON DELETE SET NULL, known_to TEXT NOT NULL DEFAULT '[]', answers TEXT NOT NULL DEFAULT '{}',
    UNIQUE (flight_id, glass)
) STRICT;
INSERT INTO "samples" VALUES(1,1,1,0,'IPA',NULL,NULL,4.0,'{"name":1,"price":1}',NULL,0,1,NULL,NULL,'[1]','{}');
INSERT INTO "samples" VALUES(2,1,2,0,'ipa',NULL,NULL,6.0,'{"name":1,"price":1}',NULL,0,1,NULL,NULL,'[1]','{}');
INSERT INTO "samples" VALUES(3,1,3,0,'Stout',NULL,NULL,3.0,'{"name":1,"price":1}',NULL,0,3,NULL,NULL,'[1]','{}');
INSERT INTO "samples" VALUES(4,1,4,0,'Mild',NULL,NULL,2.0,'{"name":1,"price":1}',NULL,0,4,NULL,NULL,'[1]','{}');
INSERT INTO "samples" VALUES(5,2,5,0,'Mild',NULL,NULL,2.0,'{}',NULL,0,4,NULL,4,'[]','{}');
INSERT INTO "samples" VALUES(6,2,6,0,'Stout',NULL,NULL,3.0,'{}',NULL,0,3,NULL,3,'[]','{}');
INSERT INTO "samples" VALUES(7,2,7,0,'IPA',NULL,NULL,4.0,'{}',NULL,0,1,NULL,1,'[]','{}');
INSERT INTO "samples" VALUES(8,3,1,0,'Alt',NULL,NULL,NULL,'{"name":1}',NULL,0,8,NULL,NULL,'[1]','{}');
INSERT INTO "samples" VALUES(9,3,2,0,'Bock',NULL,NULL,NULL,'{"name":1}',NULL,0,9,NULL,NULL,'[1]','{}');
INSERT INTO "samples" VALUES(10,3,3,0,'Cider',NULL,NULL,NULL,'{"name":1}',NULL,0,10,NULL,NULL,'[1]','{}');
INSERT INTO "samples" VALUES(11,4,1,0,'Düsseldorf Alt',NULL,NULL,NULL,'{"name":1}',NULL,0,11,NULL,NULL,'[1]','{}');
INSERT INTO "samples" VALUES(12,4,2,0,'bock',NULL,NULL,NULL,'{"name":1}',NULL,0,9,NULL,NULL,'[1]','{}');
INSERT INTO "samples" VALUES(13,4,3,0,'Cider',NULL,NULL,NULL,'{"name":1}',NULL,0,10,NULL,NULL,'[1]','{}');
INSERT INTO "samples" VALUES(14,5,1,0,'Pils',NULL,NULL,NULL,'{"name":1}',NULL,0,14,NULL,NULL,'[1]','{}');
INSERT INTO "samples" VALUES(15,5,2,0,'Gose',NULL,NULL,NULL,'{"name":1}',NULL,0,15,NULL,NULL,'[1]','{}');
INSERT INTO "samples" VALUES(16,6,3,0,'Pils',NULL,NULL,NULL,'{"name":1}',NULL,0,14,NULL,NULL,'[1]','{}');
INSERT INTO "samples" VALUES(17,6,4,0,'Porter',NULL,NULL,NULL,'{"name":1}',NULL,0,17,NULL,NULL,'[1]','{}');
INSERT INTO "samples" VALUES(18,7,1,0,'Kölsch',NULL,NULL,NULL,'{"name":1}',NULL,0,18,NULL,NULL,'[1]','{}');
INSERT INTO "samples" VALUES(19,7,2,0,'Sour',NULL,NULL,NULL,'{"name":1}',NULL,0,19,NULL,NULL,'[1]','{}');
INSERT INTO "samples" VALUES(20,7,3,0,'KOLSCH',NULL,NULL,NULL,'{"name":1}',NULL,0,18,NULL,NULL,'[1]','{}');
INSERT INTO "samples" VALUES(21,8,1,0,'IPA',NULL,NULL,NULL,'{}','C',0,NULL,NULL,NULL,'[]','{}');
INSERT INTO "samples" VALUES(22,8,2,0,'Stout',NULL,NULL,NULL,'{}','A',0,NULL,NULL,NULL,'[]','{}');
INSERT INTO "samples" VALUES(23,8,3,0,'IPA',NULL,NULL,NULL,'{}','B',0,NULL,NULL,NULL,'[]','{}');
INSERT INTO "samples" VALUES(24,9,1,0,NULL,NULL,NULL,NULL,'{}',NULL,0,NULL,NULL,NULL,'[]','{}');
INSERT INTO "samples" VALUES(25,9,2,0,NULL,NULL,NULL,NULL,'{}',NULL,0,NULL,NULL,NULL,'[]','{}');
INSERT INTO "samples" VALUES(26,9,3,0,NULL,NULL,NULL,NULL,'{}',NULL,0,NULL,NULL,NULL,'[]','{}');
INSERT INTO "samples" VALUES(27,9,4,0,NULL,NULL,NULL,NULL,'{}',NULL,0,NULL,NULL,NULL,'[]','{}');
INSERT INTO "samples" VALUES(28,10,1,0,'IPA',NULL,NULL,NULL,'{"name":1}',NULL,0,NULL,NULL,NULL,'[1]','{}');
INSERT INTO "samples" VALUES(29,10,2,0,'IPA',NULL,NULL,NULL,'{"name":1}',NULL,0,NULL,NULL,NULL,'[1]','{}');
INSERT INTO "samples" VALUES(30,10,3,0,'Stout',NULL,NULL,NULL,'{"name":1}',NULL,0,NULL,NULL,NULL,'[1]','{}');
INSERT INTO "samples" VALUES(31,10,4,0,'Mild',NULL,NULL,NULL,'{"name":1}',NULL,0,NULL,NULL,NULL,'[1]','{}');
INSERT INTO "samples" VALUES(32,11,1,0,'Alt',NULL,NULL,NULL,'{"name":1}',NULL,0,NULL,NULL,NULL,'[1]','{}');
INSERT INTO "samples" VALUES(33,11,2,0,'Bock',NULL,NULL,NULL,'{"name":1}',NULL,0,NULL,NULL,NULL,'[1]','{}');
CREATE TABLE seats (
    id INTEGER PRIMARY KEY,
    flight_id INTEGER NOT NULL REFERENCES "flights" ON DELETE CASCADE,
    taster_id INTEGER NOT NULL REFERENCES tasters ON DELETE CASCADE,
    imported_as INTEGER REFERENCES tasters ON DELETE SET NULL,  -- so that a link can be undone
    alias INTEGER,  -- stands for them in results; given at the reveal, shuffled if anonymous
    excluded INTEGER NOT NULL DEFAULT 0,
    knows_bags INTEGER NOT NULL DEFAULT 0,  -- whoever knows both halves knew the order
    knows_pours INTEGER NOT NULL DEFAULT 0,
    knows_some INTEGER NOT NULL DEFAULT 0,  -- they named a glass while scoring was open
    last_swap INTEGER, only_lends INTEGER NOT NULL DEFAULT 0, saw_cups INTEGER NOT NULL DEFAULT 0, sorts_by_name INTEGER NOT NULL DEFAULT 0, keyed_by INTEGER REFERENCES tasters ON DELETE SET NULL, saw_ballots INTEGER NOT NULL DEFAULT 0,
    UNIQUE (flight_id, taster_id)
) STRICT;
INSERT INTO "seats" VALUES(1,1,1,NULL,NULL,0,1,1,1,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(4,1,4,4,NULL,0,0,0,0,NULL,0,0,1,NULL,0);
INSERT INTO "seats" VALUES(5,1,5,NULL,1,0,0,0,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(6,1,6,NULL,2,0,0,0,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(7,1,7,NULL,3,0,0,0,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(8,2,5,NULL,1,0,0,0,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(9,2,6,NULL,2,0,0,0,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(10,2,7,NULL,3,0,0,0,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(11,2,4,4,NULL,0,0,0,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(12,3,1,NULL,NULL,0,1,1,1,NULL,0,0,0,NULL,1);
INSERT INTO "seats" VALUES(13,3,8,8,NULL,0,0,0,0,NULL,0,0,1,NULL,0);
INSERT INTO "seats" VALUES(14,3,9,NULL,NULL,0,0,0,0,NULL,0,0,1,NULL,0);
INSERT INTO "seats" VALUES(15,3,10,10,1,0,0,0,0,NULL,0,0,0,1,0);
INSERT INTO "seats" VALUES(16,3,11,11,2,0,0,0,0,NULL,0,0,0,1,0);
INSERT INTO "seats" VALUES(17,3,5,NULL,3,0,0,0,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(18,3,6,NULL,4,0,0,0,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(19,3,7,NULL,5,0,0,0,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(20,4,5,NULL,1,0,0,0,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(21,4,6,NULL,2,0,0,0,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(22,4,1,NULL,NULL,0,1,1,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(23,4,7,NULL,3,0,0,0,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(24,5,5,NULL,1,0,0,0,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(25,5,6,NULL,2,0,0,0,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(26,5,7,NULL,3,0,0,0,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(27,5,1,NULL,NULL,0,1,1,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(28,6,1,NULL,NULL,0,1,1,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(29,6,5,NULL,1,0,0,0,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(30,6,6,NULL,2,0,0,0,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(31,6,7,NULL,3,0,0,0,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(32,7,1,NULL,NULL,0,1,1,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(33,7,5,NULL,2,0,0,0,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(34,7,6,NULL,3,0,0,0,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(35,7,7,NULL,1,0,0,0,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(36,8,5,NULL,NULL,0,0,0,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(37,8,6,NULL,NULL,0,0,0,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(38,8,7,NULL,NULL,0,0,0,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(39,8,1,NULL,NULL,0,1,1,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(40,9,5,NULL,NULL,0,0,0,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(41,9,6,NULL,NULL,0,0,0,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(42,10,1,NULL,NULL,0,1,1,1,NULL,0,0,0,NULL,1);
INSERT INTO "seats" VALUES(43,10,12,12,NULL,0,0,0,0,NULL,0,0,1,NULL,0);
INSERT INTO "seats" VALUES(44,10,13,13,NULL,0,0,0,0,NULL,0,0,1,NULL,0);
INSERT INTO "seats" VALUES(45,10,14,14,NULL,0,0,0,0,NULL,0,0,1,1,0);
INSERT INTO "seats" VALUES(46,10,5,NULL,NULL,0,0,0,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(47,10,6,NULL,NULL,0,0,0,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(48,10,7,NULL,NULL,0,0,0,0,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(49,11,1,NULL,NULL,0,1,1,1,NULL,0,0,0,NULL,0);
INSERT INTO "seats" VALUES(50,11,9,NULL,NULL,0,0,0,0,NULL,0,0,1,NULL,0);
INSERT INTO "seats" VALUES(51,11,5,NULL,NULL,0,0,0,0,NULL,0,0,1,NULL,0);
CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    removed_at INTEGER
, time_zone TEXT) STRICT;
INSERT INTO "servers" VALUES(1456089543475200000,NULL,NULL);
CREATE TABLE "servings" (
    seat_id INTEGER NOT NULL REFERENCES seats ON DELETE CASCADE,
    sample_id INTEGER NOT NULL REFERENCES samples ON DELETE CASCADE,
    score REAL,
    skipped INTEGER NOT NULL DEFAULT 0,
    previous_score REAL,  -- for the pad's undo
    previous_skipped INTEGER NOT NULL DEFAULT 0,
    edits INTEGER NOT NULL DEFAULT 0,  -- so that an old pad cannot undo a newer change
    note TEXT,
    position INTEGER, previous_parts TEXT, locked INTEGER,
    PRIMARY KEY (seat_id, sample_id)
) STRICT, WITHOUT ROWID;
INSERT INTO "servings" VALUES(5,1,5.0,0,NULL,0,1,NULL,1,NULL,NULL);
INSERT INTO "servings" VALUES(5,2,4.0,0,NULL,0,1,NULL,2,NULL,NULL);
INSERT INTO "servings" VALUES(5,3,3.0,0,NULL,0,1,NULL,4,NULL,NULL);
INSERT INTO "servings" VALUES(5,4,1.0,0,NULL,0,1,NULL,3,NULL,NULL);
INSERT INTO "servings" VALUES(6,1,2.0,0,NULL,0,1,NULL,3,NULL,NULL);
INSERT INTO "servings" VALUES(6,2,5.0,0,NULL,0,1,NULL,1,NULL,NULL);
INSERT INTO "servings" VALUES(6,3,3.0,0,NULL,0,1,NULL,2,NULL,NULL);
INSERT INTO "servings" VALUES(6,4,1.0,0,NULL,0,1,NULL,4,NULL,NULL);
INSERT INTO "servings" VALUES(7,1,2.0,0,NULL,0,1,NULL,4,NULL,NULL);
INSERT INTO "servings" VALUES(7,2,3.0,0,NULL,0,1,NULL,3,NULL,NULL);
INSERT INTO "servings" VALUES(7,3,4.0,0,NULL,0,1,NULL,1,NULL,NULL);
INSERT INTO "servings" VALUES(7,4,1.0,0,NULL,0,1,NULL,2,NULL,NULL);
INSERT INTO "servings" VALUES(8,5,5.0,0,NULL,0,1,NULL,1,NULL,NULL);
INSERT INTO "servings" VALUES(8,6,4.0,0,NULL,0,1,NULL,2,NULL,NULL);
INSERT INTO "servings" VALUES(8,7,3.0,0,NULL,0,1,NULL,3,NULL,NULL);
INSERT INTO "servings" VALUES(9,5,2.0,0,NULL,0,1,NULL,3,NULL,NULL);
INSERT INTO "servings" VALUES(9,6,5.0,0,NULL,0,1,NULL,1,NULL,NULL);
INSERT INTO "servings" VALUES(9,7,3.0,0,NULL,0,1,NULL,2,NULL,NULL);
INSERT INTO "servings" VALUES(10,5,2.0,0,NULL,0,1,NULL,2,NULL,NULL);
INSERT INTO "servings" VALUES(10,6,3.0,0,NULL,0,1,NULL,3,NULL,NULL);
INSERT INTO "servings" VALUES(10,7,4.0,0,NULL,0,1,NULL,1,NULL,NULL);
INSERT INTO "servings" VALUES(15,8,5.0,0,NULL,0,0,NULL,1,NULL,NULL);
INSERT INTO "servings" VALUES(15,9,1.0,0,NULL,0,0,NULL,2,NULL,NULL);
INSERT INTO "servings" VALUES(15,10,2.0,0,NULL,0,0,NULL,3,NULL,NULL);
INSERT INTO "servings" VALUES(16,8,4.0,0,NULL,0,0,NULL,1,NULL,NULL);
INSERT INTO "servings" VALUES(16,9,2.0,0,NULL,0,0,NULL,2,NULL,NULL);
INSERT INTO "servings" VALUES(16,10,NULL,1,NULL,0,0,NULL,3,NULL,NULL);
INSERT INTO "servings" VALUES(17,8,5.0,0,NULL,0,1,NULL,3,NULL,NULL);
INSERT INTO "servings" VALUES(17,9,4.0,0,NULL,0,1,NULL,1,NULL,NULL);
INSERT INTO "servings" VALUES(17,10,3.0,0,NULL,0,1,NULL,2,NULL,NULL);
INSERT INTO "servings" VALUES(18,8,2.0,0,NULL,0,1,NULL,2,NULL,NULL);
INSERT INTO "servings" VALUES(18,9,5.0,0,NULL,0,1,NULL,3,NULL,NULL);
INSERT INTO "servings" VALUES(18,10,3.0,0,NULL,0,1,NULL,1,NULL,NULL);
INSERT INTO "servings" VALUES(19,8,2.0,0,NULL,0,1,NULL,3,NULL,NULL);
INSERT INTO "servings" VALUES(19,9,3.0,0,NULL,0,1,NULL,2,NULL,NULL);
INSERT INTO "servings" VALUES(19,10,4.0,0,NULL,0,1,NULL,1,NULL,NULL);
INSERT INTO "servings" VALUES(20,11,5.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(20,12,4.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(20,13,3.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(21,11,2.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(21,12,5.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(21,13,3.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(23,11,2.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(23,12,3.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(23,13,4.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(24,14,5.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(24,15,4.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(25,14,2.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(25,15,5.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(26,14,2.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(26,15,3.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(29,16,3.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(29,17,1.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(30,16,3.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(30,17,1.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(31,16,4.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(31,17,1.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(33,18,5.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(33,19,4.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(33,20,3.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(34,18,2.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(34,19,5.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(34,20,3.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(35,18,2.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(35,19,3.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(35,20,4.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(36,21,5.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(36,22,4.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(36,23,3.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(37,21,2.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(37,22,5.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(37,23,3.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(38,21,2.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(38,22,3.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(38,23,4.0,0,NULL,0,1,NULL,NULL,NULL,NULL);
INSERT INTO "servings" VALUES(45,28,1.0,0,NULL,0,0,NULL,1,NULL,NULL);
INSERT INTO "servings" VALUES(45,29,3.0,0,NULL,0,0,NULL,2,NULL,NULL);
INSERT INTO "servings" VALUES(45,30,5.0,0,NULL,0,0,NULL,3,NULL,NULL);
INSERT INTO "servings" VALUES(45,31,1.0,0,NULL,0,0,NULL,4,NULL,NULL);
INSERT INTO "servings" VALUES(46,28,5.0,0,NULL,0,1,NULL,3,NULL,NULL);
INSERT INTO "servings" VALUES(46,29,4.0,0,NULL,0,1,NULL,1,NULL,NULL);
INSERT INTO "servings" VALUES(46,30,3.0,0,NULL,0,1,NULL,2,NULL,NULL);
INSERT INTO "servings" VALUES(46,31,1.0,0,NULL,0,1,NULL,4,NULL,NULL);
INSERT INTO "servings" VALUES(47,28,2.0,0,NULL,0,1,NULL,4,NULL,NULL);
INSERT INTO "servings" VALUES(47,29,5.0,0,NULL,0,1,NULL,3,NULL,NULL);
INSERT INTO "servings" VALUES(47,30,3.0,0,NULL,0,1,NULL,1,NULL,NULL);
INSERT INTO "servings" VALUES(47,31,1.0,0,NULL,0,1,NULL,2,NULL,NULL);
INSERT INTO "servings" VALUES(48,28,2.0,0,NULL,0,1,NULL,2,NULL,NULL);
INSERT INTO "servings" VALUES(48,29,3.0,0,NULL,0,1,NULL,4,NULL,NULL);
INSERT INTO "servings" VALUES(48,30,4.0,0,NULL,0,1,NULL,3,NULL,NULL);
INSERT INTO "servings" VALUES(48,31,1.0,0,NULL,0,1,NULL,1,NULL,NULL);
CREATE TABLE tasters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id INTEGER,
    sponsor_id INTEGER REFERENCES tasters ON DELETE SET NULL,
    name TEXT NOT NULL,
    twin_consent INTEGER NOT NULL DEFAULT 0,
    imported TEXT CHECK (imported IN ('name', 'pseudonym')),
    linked_to INTEGER REFERENCES tasters ON DELETE CASCADE, unranked INTEGER NOT NULL DEFAULT 0,  -- the member who has this imported name's seats
    UNIQUE (server_id, user_id)
) STRICT;
INSERT INTO "tasters" VALUES(1,1456089543475200000,1456089543475200013,NULL,'Host',0,NULL,NULL,0);
INSERT INTO "tasters" VALUES(4,1456089543475200000,NULL,NULL,'Robert',0,'name',NULL,0);
INSERT INTO "tasters" VALUES(5,1456089543475200000,1456089543475200016,NULL,'Ann',0,NULL,NULL,0);
INSERT INTO "tasters" VALUES(6,1456089543475200000,1456089543475200017,NULL,'Ben',0,NULL,NULL,0);
INSERT INTO "tasters" VALUES(7,1456089543475200000,1456089543475200018,NULL,'Cleo',0,NULL,NULL,0);
INSERT INTO "tasters" VALUES(8,1456089543475200000,NULL,NULL,'Ann, Ben',0,'name',NULL,0);
INSERT INTO "tasters" VALUES(9,1456089543475200000,1456089543475200019,NULL,'Olga',0,NULL,NULL,0);
INSERT INTO "tasters" VALUES(10,1456089543475200000,NULL,NULL,'Olga',0,'name',NULL,0);
INSERT INTO "tasters" VALUES(11,1456089543475200000,NULL,NULL,'Sam',0,'name',NULL,0);
INSERT INTO "tasters" VALUES(12,1456089543475200000,NULL,NULL,'Ann',0,'name',NULL,0);
INSERT INTO "tasters" VALUES(13,1456089543475200000,NULL,NULL,'Ben',0,'name',NULL,0);
INSERT INTO "tasters" VALUES(14,1456089543475200000,NULL,NULL,'Sam',0,'name',NULL,0);
CREATE TABLE tastings (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER,  -- none when imported, or being deleted
    import_id INTEGER REFERENCES imports ON DELETE SET NULL,
    board_id INTEGER,
    title TEXT NOT NULL,
    category TEXT,
    held_at INTEGER,
    host_id INTEGER REFERENCES tasters ON DELETE SET NULL,
    role_id INTEGER,  -- only its members may score
    basis TEXT NOT NULL DEFAULT 'adjusted' CHECK (basis IN ('adjusted', 'mean')),
    anonymous INTEGER NOT NULL DEFAULT 0,
    own_scores_out INTEGER NOT NULL DEFAULT 0,  -- nobody's score for their own entry counts
    reveal_to_me INTEGER NOT NULL DEFAULT 0,  -- whoever locks their marks for a glass may see it
    is_calendar INTEGER NOT NULL DEFAULT 0,  -- a flight a day, beside the channel's other tastings
    schedule TEXT,  -- a calendar's, as JSON, once the host has set it
    open_to_all INTEGER NOT NULL DEFAULT 0  -- a manager has shown it to the whole server
) STRICT;
INSERT INTO "tastings" VALUES(1,1456089543475200000,1456089543475200004,NULL,1456089543475200021,'Twins',NULL,1767229200,1,NULL,'adjusted',0,1,0,0,NULL,0);
INSERT INTO "tastings" VALUES(3,1456089543475200000,1456089543475200005,NULL,1456089543475200092,'Paper',NULL,1767229200,1,NULL,'adjusted',0,1,0,0,NULL,0);
INSERT INTO "tastings" VALUES(4,1456089543475200000,1456089543475200006,NULL,1456089543475200139,'Lost',NULL,1767229200,1,NULL,'adjusted',0,0,0,0,NULL,0);
INSERT INTO "tastings" VALUES(5,1456089543475200000,1456089543475200007,NULL,1456089543475200172,'Dinner',NULL,1767229200,1,NULL,'adjusted',0,0,0,0,NULL,0);
INSERT INTO "tastings" VALUES(7,1456089543475200000,1456089543475200008,NULL,1456089543475200224,'Masks',NULL,1767229200,1,NULL,'adjusted',1,0,0,0,NULL,0);
INSERT INTO "tastings" VALUES(8,1456089543475200000,1456089543475200009,NULL,1456089543475200256,'Dealt',NULL,1767229200,1,NULL,'adjusted',0,0,0,0,NULL,0);
INSERT INTO "tastings" VALUES(9,1456089543475200000,1456089543475200010,NULL,1456089543475200291,'Gathering',NULL,1767229200,1,NULL,'adjusted',0,0,0,0,NULL,0);
INSERT INTO "tastings" VALUES(10,1456089543475200000,1456089543475200011,NULL,1456089543475200299,'Heats',NULL,1767229200,1,NULL,'adjusted',0,1,0,0,NULL,0);
INSERT INTO "tastings" VALUES(11,1456089543475200000,1456089543475200012,NULL,1456089543475200342,'Mistake',NULL,1767229200,1,NULL,'adjusted',0,0,0,0,NULL,0);
CREATE TABLE threads (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    parent_id INTEGER,  -- null for a deleted thread or channel
    is_private INTEGER NOT NULL
) STRICT;
CREATE INDEX imports_by_server ON imports (server_id);
CREATE INDEX tasters_by_sponsor ON tasters (sponsor_id) WHERE sponsor_id IS NOT NULL;
CREATE INDEX tasters_by_link ON tasters (linked_to) WHERE linked_to IS NOT NULL;
CREATE TRIGGER erase_imported_names AFTER UPDATE OF user_id ON tasters WHEN new.user_id IS NULL
BEGIN
    DELETE FROM tasters WHERE linked_to = new.id;
END;
CREATE INDEX seats_by_taster ON seats (taster_id);
CREATE INDEX seats_by_imported_name ON seats (imported_as) WHERE imported_as IS NOT NULL;
CREATE INDEX items_by_merge ON items (merged_into) WHERE merged_into IS NOT NULL;
CREATE INDEX distinct_items_by_other ON distinct_items (other_id);
CREATE INDEX samples_by_item ON samples (item_id) WHERE item_id IS NOT NULL;
CREATE INDEX scores_by_sample ON "servings" (sample_id);
CREATE INDEX bottles_by_seat ON bottles (seat_id);
CREATE INDEX tastings_by_channel ON tastings (server_id, channel_id);
CREATE INDEX tastings_by_import ON tastings (import_id) WHERE import_id IS NOT NULL;
CREATE INDEX tastings_by_host ON tastings (host_id);
CREATE INDEX flights_by_tasting ON flights (tasting_id);
CREATE INDEX flights_by_deadline ON flights (closes_at) WHERE state = 'open' AND closes_at IS NOT NULL;
CREATE INDEX days_to_turn ON flights (opens_at) WHERE opens_at IS NOT NULL AND state IN ('planned', 'open');
CREATE INDEX flights_unposted ON flights (unposted) WHERE unposted > 0;
CREATE INDEX flights_by_pourer ON flights (pourer_id) WHERE pourer_id IS NOT NULL;
CREATE INDEX flights_by_bagger ON flights (bagger_id) WHERE bagger_id IS NOT NULL;
CREATE INDEX cohosts_by_taster ON cohosts (taster_id);
CREATE INDEX late_scores_by_taster ON late_scores (taster_id);
CREATE INDEX overalls_by_tasting ON overalls (tasting_id);
CREATE INDEX notices_by_flight ON notices (flight_id);
CREATE INDEX threads_by_server ON threads (server_id);
CREATE INDEX samples_by_source ON samples (repours) WHERE repours IS NOT NULL;
CREATE INDEX bottles_by_flight ON bottles (meant_for) WHERE meant_for IS NOT NULL;
CREATE INDEX bringers_by_seat ON bringers (seat_id);
CREATE INDEX entrants_by_seat ON entrants (seat_id);
CREATE INDEX entrants_by_author ON entrants (typed_by);
CREATE INDEX seats_by_keyer ON seats (keyed_by) WHERE keyed_by IS NOT NULL;
CREATE VIEW full_flights AS
SELECT
    flights.*, server_id, channel_id, import_id, board_id, title, category, held_at, host_id, role_id, basis,
    reveal_to_me, own_scores_out, is_calendar, anonymous, open_to_all
FROM flights JOIN tastings ON tastings.id = tasting_id
WHERE state NOT IN ('staged', 'discarded');
CREATE VIEW revealed_servings AS
SELECT
    tastings.server_id, flights.id AS flight_id, tastings.anonymous, seats.taster_id, seats.alias,
    CASE WHEN tastings.anonymous THEN 'Taster ' || seats.alias ELSE tasters.name END AS taster,
    samples.id AS sample_id, samples.glass, samples.name, samples.style, samples.origin, samples.price,
    samples.item_id,
    iif(bringers.seat_id, NULL, servings.score) AS score,
    iif(bringers.seat_id, NULL, servings.note) AS note
FROM tastings
JOIN flights ON flights.tasting_id = tastings.id
JOIN seats ON seats.flight_id = flights.id
JOIN tasters ON tasters.id = seats.taster_id
JOIN servings ON servings.seat_id = seats.id
JOIN samples ON samples.id = servings.sample_id
LEFT JOIN bringers ON own_scores_out AND bringers.sample_id = samples.id AND bringers.seat_id = seats.id
    AND flights.kind != 'triangle'
WHERE flights.state = 'revealed' AND NOT samples.voided AND NOT seats.excluded;
CREATE VIEW revealed_scores AS SELECT * FROM revealed_servings WHERE score IS NOT NULL;
CREATE VIEW revealed_notes AS
SELECT * FROM revealed_servings WHERE note IS NOT NULL AND (alias IS NOT NULL OR NOT anonymous);
CREATE VIEW revealed_pours AS
SELECT
    tastings.server_id, flights.id AS flight_id, tastings.title, tastings.category, tastings.held_at,
    samples.id AS sample_id, samples.glass, samples.name, samples.style, samples.origin, samples.price,
    samples.item_id
FROM tastings
JOIN flights ON flights.tasting_id = tastings.id
JOIN samples ON samples.flight_id = flights.id
WHERE flights.state = 'revealed' AND NOT samples.voided;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('flights',11);
INSERT INTO "sqlite_sequence" VALUES('tasters',14);
INSERT INTO "sqlite_sequence" VALUES('items',20);
COMMIT;
