"""The custom ids of the history's buttons, menus and forms."""

from blindpour.bot.ui.routing import Route

# Past tastings. From TASTING on, each starts with a flight's id.
HISTORY = Route[str, int]("history")  # the search, then the first place to show
ASK_SEARCH = Route[()]("search?")
SEARCH = Route[()]("search!")
PICK_TASTING = Route[()]("past?")
TASTING = Route[int]("past")
WHOLE = Route[int]("whole")  # as TASTING, but it replaces the screen that it is tapped on
EARLIER_FIGURES = Route[int, int, int]("earlier-figures")
ASK_CATEGORY = Route[int]("category?")
CATEGORY = Route[int]("category!")
WHO_SEES = Route[int]("who?")
SET_OPEN = Route[int, bool, bool]("who!")  # then whether to open it, and whether all of its channel too
AMEND = Route[int, int]("amend")  # then the first glass to offer
ASK_OCCASION = Route[int]("occasion?")
OCCASION = Route[int]("occasion!")
ASK_RENAME = Route[int]("rename?")
RENAME = Route[int, int]("rename!")  # then the glass
ASK_DELETE = Route[int]("delete?")
DELETE = Route[int]("delete!")

# Drinks.
PICK_DRINK = Route[()]("drink?")
DRINK = Route[int, int]("drink")  # then the page
NEAR_MATCHES = Route[int]("near")  # of one drink, or 0 for all
ASK_OTHER = Route[int]("other?")
FIND_OTHER = Route[int]("other!")
PICK_OTHER = Route[int]("merge?")
MERGE = Route[int, int, int]("merge!")  # this one into that one, then whose near matches to go on with
KEEP_APART = Route[int, int, int]("apart")
SEPARATE = Route[int]("separate")
PICK_SEPARATE = Route[()]("separate?")

# The leaderboard starts with a category's code and a year, and a palate with the code.
LEADERBOARD = Route[int, int, int]("board")
PICK_CATEGORY = Route[()]("board?")
PICK_YEAR = Route[int]("year?")
UNFILED = Route[int]("unfiled?")
FILE_UNFILED = Route[int, int]("unfiled!")  # then where the tastings came from
EFFECTS = Route[int, int]("effects")
PEOPLE = Route[int, int]("ranked")
YEAR = Route[int, int]("review")
PICK_REVIEW = Route[int]("review?")
SHARE_YEAR = Route[int, int]("review!")
OWN_YEAR = Route[int, int]("myyear")
PALATE = Route[int]("palate")
TIPS = Route[int]("tips")
PICK_PALATE = Route[()]("palate?")
SHARE_PALATE = Route[int]("share")
TWIN_CONSENT = Route[int, bool]("palatetwin")

# Sheets start with the upload's id.
ANSWER = Route[int]("answer")
PREVIEW = Route[int]("preview")
ASK_ADJUST = Route[int]("adjust?")
SET_ROLE = Route[int, str]("column")  # then the role's option
READ_AFRESH = Route[int]("afresh")
ASK_SETTINGS = Route[int]("reading?")
ADJUST = Route[int]("adjust!")
CANCEL_IMPORT = Route[int]("unupload")
IMPORT = Route[int, int]("import")  # then a checksum of what was previewed
IMPORTS = Route[int]("imports")  # but this one has only the first place to show
ASK_UNDO = Route[int]("unimport?")
UNDO = Route[int]("unimport!")

# Imported names.
NAMES = Route[int]("links")
ASK_FIND_NAME = Route[()]("findname?")
FIND_NAME = Route[()]("findname!")
LINK = Route[int]("link!")
UNLINK = Route[()]("unlink?")
LINK_NAMESAKES = Route[()]("namesakes")
