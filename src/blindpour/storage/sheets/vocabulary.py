"""The words of score sheets, in the usual languages. Case and accents do not matter.

A word that is also a common first name (Mark, Max, Sara) must not stand in ROLES.
"""

# Where a heading has words of several roles, the earliest wins: "Tasting date" is a date.
ROLES = {
    "summary": """average averages avg mean median total totals sum subtotal rank ranking place placing
        position stdev stddev std sd deviation variance spread range count votes result results winner
        minimum maximum highest lowest difference consensus weighted normalized normalised zscore
        durchschnitt schnitt mittelwert mittel summe gesamt platz platzierung rang ergebnis anzahl
        standardabweichung moyenne moy somme classement écarttype résultat promedio media suma puesto totale
        somma classifica soma gemiddelde gemiddeld gem totaal medel medelvärde snitt summa totalt
        gennemsnit gjennomsnitt keskiarvo yhteensä średnia razem průměr celkem átlag среднее итого сумма
        平均 合計""",
    "timestamp": """timestamp time submitted zeitstempel horodateur horodatage marcatemporal tijdstempel
        tidsstämpel carimbodedatahora informazionicronologiche""",
    "date": "date day when datum fecha data dato päivä дата 日付",
    "note": """note notes comment comments remark remarks description thoughts impressions notiz notizen
        kommentar kommentare bemerkung bemerkungen anmerkung commentaire commentaires remarques comentario
        comentarios notas commento commenti opmerking opmerkingen anteckningar""",
    "price": "price prices cost paid preis prix precio prezzo preço prijs pris hinta cena цена eur usd gbp",
    "style": """style type kind variety varietal grape stil sorte typ art rebsorte cépage estilo tipo stile
        stijl soort""",
    "origin": "origin country region herkunft land origine pays origen país paese herkomst ursprung",
    "category": "category kategorie catégorie categoría categorie kategori",
    "scale": "scale skala échelle escala schaal",
    "maker": """brewery brewer winery producer distillery roaster roastery maker manufacturer vintage
        brauerei weingut hersteller jahrgang brasserie domaine producteur millésime bodega brouwerij
        bryggeri""",
    "person": "email mail phone gender sex username respondentid responseid",
    "fact": """abv alc alcohol vol volume strength proof ibu ibus ebc srm og fg plato gravity ph size ml cl oz
        weight year years age aged calories kcal sodium fat sugar carbs protein caffeine serving servings
        temperature temp altitude quantity qty random untappd ratebeer vivino brought host location venue
        shop store guess alkohol stammwürze jahr alter menge inhalt alcool degré année grados año
        gradazione anno jaar alkoholhalt""",
    "score": """score scores rating ratings rate points pts stars grade marks liking punkte bewertung wertung
        notation puntuación puntos nota calificación punteggio voto pontuação cijfer punten betyg poäng poeng
        karakter pisteet ocena hodnocení оценка 点数 評価""",
    "taster": """taster tasters judge judges rater reviewer panelist panellist assessor participant member
        person people who voter scorer user consumer respondent drinker guest tester juror critic verkoster
        teilnehmer prüfer wer juge dégustateur goûteur catador juez participante degustatore giudice
        assaggiatore provador proever provare deltagare smager dommer maistaja degustator дегустатор""",
    "sample": """sample samples item product drink entry beer beers wine wines whisky whiskey whiskies dram
        coffee tea cider gin rum bourbon spirit cocktail mead sake cheese chocolate food dish bottle brand
        what probe produkt getränk bier biere wein kaffee produit échantillon vin café muestra producto
        cerveza vino campione prodotto birra amostra cerveja vinho wijn öl olut viini piwo pivo wino пиво
        вино образец""",
    "tasting": """tasting tastings event session flight round night evening meeting month verkostung probeabend
        abend runde dégustation séance soirée cata degustazione proeverij provning smagning""",
    "glass": "glass no nr num number id code letter order pour index unnamed glas nummer verre numéro copa",
    "name": "name names nickname initials nom prénom nombre nome naam namn navn nimi imię jméno имя 名前",
}
FILLER = """a the of per your you are is this that which by for in on at and s my first full last start completion
    address group club overall final grand all standard dev modified tasted please enter any other how dein
    ihr votre ton tu su de du la le des der pro l kg g blind"""

# Summaries only where the figures bear it out, since each is also somebody's or something's name.
MAYBE_SUMMARY = "max min med ave overall all group club table final score rating points high low best worst n"

# What can be scored about one sample. The first line is the verdict on the whole.
VERDICTS = "overall total score rating points gesamt"
ASPECTS = """aroma nose smell taste flavour flavor palate appearance look colour color body mouthfeel finish
    aftertaste balance acidity sweetness bitterness texture geruch geschmack aussehen"""

# Words in names that tell which side of a grid the samples are on.
DRINKS = """ipa neipa dipa apa ale lager pils pilsner pilsener stout weizen weissbier hefeweizen weisse helles
    dunkel bock doppelbock märzen kölsch tripel dubbel quadrupel saison gueuze lambic gose sour witbier porter
    pinot merlot cabernet sauvignon chardonnay riesling syrah shiraz malbec rioja chianti barolo bordeaux
    château zinfandel champagne prosecco cava reserva espresso roast arabica oolong sencha cola cheddar"""
