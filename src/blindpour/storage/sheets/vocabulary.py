"""The words of score sheets, in the usual languages. Case and accents do not matter."""

from blindpour.storage.names import name_key


def _keys(text: str) -> frozenset[str]:
    return frozenset(map(name_key, text.split()))


_GLASSES = "glass glas verre copa vaso taça copo"
# Where a heading has words of several roles, the earliest wins: "Tasting date" is a date.
# A common first name (Mark, Max) must not stand here.
_ROLES = {
    "summary": """average averages avg mean median total totals sum subtotal rank ranking place placing
        position stdev stddev std deviation variance votes result results minimum maximum highest lowest
        difference consensus weighted normalized normalised zscore durchschnitt schnitt mittelwert mittel
        summe gesamt gesamtpunkte platz platzierung rang ergebnis anzahl standardabweichung moyenne somme
        classement écarttype résultat promedio media suma puesto posición clasificación lugar resultado
        mediana posição colocação classificação gesamtpunktzahl gesamtnote gesamtwertung totale somma
        classifica gemiddelde gemiddeld totaal medel medelvärde snitt summa totalt gennemsnit gjennomsnitt
        keskiarvo yhteensä średnia razem průměr celkem átlag среднее итого сумма 平均 合計""",
    "timestamp": """timestamp time submitted zeitstempel horodateur horodatage marcatemporal tijdstempel
        tidsstämpel carimbodedatahora informazionicronologiche""",
    "date": "date day when datum fecha data dato päivä дата 日付",
    "note": """note notes comment comments remark remarks description thoughts impressions notiz notizen
        kommentar kommentare bemerkung bemerkungen anmerkung commentaire commentaires remarques comentario
        comentarios notas remarque observations observación observaciones observação observações obs
        anmerkungen beschreibung eindruck descripción descrição anotações commento commenti opmerking
        opmerkingen anteckningar avis anotação""",
    "price": """price prices cost paid preis prix precio prezzo preço valor coût coste custo kosten prijs pris
        hinta cena цена eur usd gbp""",
    "style": """style type kind variety varietal grape stil sorte typ rebsorte bierstil cépage uva variedad
        variedade casta estilo tipo stile stijl soort""",
    "origin": """origin country region herkunftsland provenance procedencia origem procedência região herkunft
        land origine pays origen país paese herkomst ursprung""",
    "category": "category kategorie catégorie categoría categorie kategori",
    "scale": "scale skala échelle escala schaal",
    "maker": """brewery brewer winery producer distillery roaster roastery maker manufacturer brauerei weingut
        hersteller brasserie domaine producteur distillerie brennerei destillerie cervecería productor
        destilería cervejaria vinícola produtor fabricante bodega brouwerij bryggeri""",
    "vintage": "vintage year jahrgang jahr millésime année añada cosecha safra año annata anno jaar årgång",
    "person": "email mail phone gender sex username respondentid responseid",
    "fact": """abv alc alcohol vol volume strength proof ibu ibus ebc srm og fg plato gravity ph size ml cl oz
        calories kcal sodium carbs serving servings temperature temp altitude quantity qty random untappd
        ratebeer vivino guess alkohol alk stammwürze menge inhalt alcool degré grados graduación álcool teor
        gradazione alkoholhalt alkoholgehalt""",
    # These could describe a taster too, or be a sample.
    "measure": "age aged years alter âge edad idade weight fat sugar protein caffeine",
    "brought_by": """brought brings bringer provided supplied contributor entrant owner made brewed baked
        cooked baker cook chef mitgebracht mitbringer apporté apportée amené amenée traído traída trajo
        aportado trazido trazida trouxe levado eingereicht einreicher""",
    "aside": "host location venue shop store gastgeber ort hôte lieu anfitrión anfitrião local",
    "score": """score scores rating ratings rate points pts stars grade marks liking punkte punktzahl sterne
        bewertung wertung notation évaluation étoiles puntaje valoración estrellas pontos avaliação estrelas
        puntuación puntos nota calificación punteggio voto pontuação cijfer punten betyg poäng poeng karakter
        pisteet ocena hodnocení оценка 点数 評価""",
    "taster": """taster tasters judge judges rater reviewer panelist panellist assessor participant member
        person people who voter scorer user consumer respondent drinker guest tester juror critic verkoster
        verkosterin teilnehmer teilnehmerin prüfer mitglied wer juge dégustateur dégustatrice goûteur juré
        membre qui catador catadora juez jurado miembro quién participante degustador degustadora provadora
        avaliador juiz membro quem degustatore giudice assaggiatore provador proever provare deltagare smager
        dommer maistaja degustator дегустатор""",
    "sample": """sample samples item product drink entry beer beers wine wines whisky whiskey whiskies dram
        coffee tea cider gin rum bourbon spirit cocktail mead sake cheese chocolate food dish bottle brand
        probe produkt getränk bier biere wein kaffee flasche produit échantillon vin boisson bouteille café
        muestra producto bebida botella produto garrafa cerveza vino campione prodotto birra amostra cerveja
        vinho wijn öl olut viini piwo pivo wino пиво вино образец""",
    "tasting": """tasting tastings event session flight round night evening meeting month verkostung abend
        runde dégustation séance soirée cata sesión evento ronda degustación degustação sessão rodada
        degustazione proeverij provning smagning""",
    "glass": f"{_GLASSES} no nr num number id code letter order pour index unnamed nummer numéro código",
    "name": """name names nickname initials vorname nom prénom nombre nome naam namn navn nimi imię jméno имя
        名前""",
}
ROLES = {role: _keys(words) for role, words in _ROLES.items()}
FILLER = _keys(
    """the it of per your you are is this that which what by for in on at and my first full last start
    completion address group club overall final grand all standard dev modified tasted please enter any other
    how dein deine ihr ihre votre ton ta tu su seu sua de du la le des der pro litre liter kg blind von par
    por del el da do"""
)
RANKS = _keys(
    """rank ranks ranked ranking place placing position platz platzierung rang classement puesto posición
    clasificación lugar posição colocação classificação classifica"""
)
# A tab with such a name looks back over the tastings, or keeps the club's books.
OVERVIEWS = _keys(
    """summary overview dashboard stats statistics averages totals leaderboard standings ranking rankings
    pivot members tasters attendance dues budget zusammenfassung übersicht statistik rangliste mitglieder
    résumé synthèse classement membres resumen miembros resumo membros riepilogo classifica overzicht leden
    översikt medlemmar"""
)
REPEATS = _keys("repeat rep replicate replication repetition wiederholung")
GLASSES = _keys(_GLASSES)
YOUR = _keys("your dein ihr votre ton tu su seu")
# Over numbers these mean a score, and over words a note.
NOTE_OR_SCORE = _keys("note notes nota notas")
COUNTS = _keys("count tasted rated scored ratings scores")

EVERYONE = _keys("all overall everyone everybody combined together")
# Each is also somebody's or something's name, so it marks a summary only where the figures agree.
MAYBE_SUMMARY = _keys(
    "max min med ave av moy gem soma sd n spread range group club final high low best worst"
)

# What can be scored about one sample: the whole, or a part.
VERDICTS = _keys("overall total score rating points gesamt")
ASPECTS = VERDICTS | _keys(
    """aroma nose smell taste flavour flavor palate appearance look colour color body mouthfeel finish
    aftertaste balance acidity sweetness bitterness texture geruch geschmack aussehen farbe optik duft nase
    gaumen abgang körper mundgefühl gesamteindruck robe couleur aspect visuel nez arôme odeur bouche goût
    saveur finale équilibre vista apariencia aspecto nariz olor olfato boca sabor gusto cuerpo retrogusto cor
    aparência visual paladar corpo retrogosto finalização equilibrio"""
)

# A heading over the names of such things.
CRITERIA = _keys("field attribute criterion criteria aspect merkmal kriterium critère criterio atributo")
# More that is scored. A drink may be called so, but hardly a taster.
QUALITIES = _keys(
    """head foam hops hoppy malt malty fruit fruity spice smoke peat oak tannin tannins heat value label
    packaging fun wow schaum hopfen malz säure süße frucht rauch mousse amertume longueur espuma amargor
    acidez dulzor doçura lúpulo"""
)

# These tell which side of a grid is which, where its headings do not.
DRINKS = _keys(
    """ipa neipa dipa apa ale lager pils pilsner pilsener stout weizen weissbier hefeweizen weisse helles
    dunkel bock doppelbock märzen kölsch tripel dubbel quadrupel saison gueuze lambic gose sour witbier porter
    pinot merlot cabernet sauvignon chardonnay riesling syrah shiraz malbec rioja chianti barolo bordeaux
    château zinfandel champagne prosecco cava reserva espresso roast arabica oolong sencha cola cheddar"""
)
FIRST_NAMES = _keys(
    """adam alex alice amy ana andrea andreas andrew andy ann anna anne ben beth bill björn bob brian carl
    carla carlos carol charlie chloé chris claire clara dan daniel dave david ed elena emily emma eric erik
    eva eve felix frank fred george greg hannah hans harry helen ian jack james jan jane jean jeff jen jenny
    jess jim jo joe johan john jon jonas josé juan julia julie karen karl kate katie ken kevin kim lars laura
    lena leo liam lisa liz lucas lucy luis lukas luke marc marco maria marie mark martin mary matt max mia
    michael mike nick nina noah oliver olivia pablo pat paul pete peter phil pierre rachel richard rob robert
    ryan sam sara sarah simon sofia sophie stefan steve sue sven thomas tim tom tony will zoe"""
)
