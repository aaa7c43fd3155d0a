"""The custom ids of a live tasting's buttons, menus and forms. Each starts with a flight's id."""

from blindpour.bot.ui.routing import Route

POST_BOARD = Route[int]("boarddown")

# The pad. After the flight come the guest (0 for the phone's owner) and the glass.
OPEN_PAD = Route[int]("pad")
NEXT_PAD = Route[int]("nextpad")  # of whichever flight the phone has yet to finish
PAD_OF_FLIGHT = Route[int]("padof")
GLASS = Route[int, int, int]("glass")
RESUME_PAD = Route[int, int]("resume")  # for whoever holds the phone
JUMP = Route[int, int]("jump")
PASS_PHONE = Route[int]("pass")
SCORE = Route[int, int, int, float]("score")
KEEP_SCORE = Route[int, int, int, float]("keep")
SCORE_RANGE = Route[int, int, int, int]("range")
ASK_SCORE = Route[int, int, int]("score?")
TYPE_SCORE = Route[int, int, int]("score!")
SKIP = Route[int, int, int]("skip")
CLEAR = Route[int, int, int]("clear")
UNDO = Route[int, int, int, int]("undo")
ASK_NOTES = Route[int, int, int, int, int]("notes?")  # the turn at hand, then the one just scored
SAVE_NOTES = Route[int, int, int, str]("notes!")
SHEET = Route[int, int, int]("sheet")
PART = Route[int, int, int, int]("part")  # then the part's number
PART_RANGE = Route[int, int, int, int, int]("partrange")
SCORE_PART = Route[int, int, int, int, float, bool, str]("part!")  # its points, amends?, the sheet's stamp
ASK_COMMENTS = Route[int, int, int, int, int]("comments?")  # the part, then the glass just finished
SAVE_COMMENTS = Route[int, int, int, str, str]("comments!")
MORE = Route[int]("more")
ASK_GUEST = Route[int]("guest?")
ADD_GUEST = Route[int]("guest!")
LEND_PHONE = Route[int]("lend")
REMOVE_GUEST = Route[int, int]("unguest")
ASK_SWAP_SCORES = Route[int, int]("myswap?")
SWAP_SCORES = Route[int, int, int, int]("myswap!")
POUR_EXTRA = Route[int]("extra")
GUESS = Route[int, int]("guess")
GUESS_GLASS = Route[int, int]("guessat")
GUESS_NAME = Route[int, int, int]("guessname")
PICK_GUESS = Route[int, int, int, int]("guess=")  # then the question's id
ASK_GUESSES = Route[int, int, int]("guess?")
TYPE_GUESSES = Route[int, int, int, str]("guess!")
GUESS_ALL = Route[int, int, str]("guessall")

# A ranking and a triangle test. After the flight comes the guest.
PLACE = Route[int, int, int]("place")
PICK_PLACE = Route[int, int]("place=")
STOP_RANKING = Route[int, int]("stop")
UNPLACE = Route[int, int, int, int]("unplace")  # how many places they had, and how many stay
NOT_TASTED = Route[int, int]("untasted")
NOTE_ON = Route[int, int]("noteon")
GET_CUPS = Route[int, int]("mycups")
PICK_CUP = Route[int, int, int]("cup")  # then its code
PREFER_CUP = Route[int, int, int, bool]("prefer")

# The host's panel.
PANEL = Route[int]("host")
GLASSES_PAGE = Route[int]("glasses")
PEOPLE_PAGE = Route[int]("people")
OPTIONS_PAGE = Route[int]("options")
CLOSE = Route[int]("close")
REOPEN = Route[int]("reopen")
CANCEL = Route[int]("cancel")
ASK_NAMES = Route[int]("names?")
ASK_DETAILS = Route[int]("details?")
DESCRIBE = Route[int, str]("describe")  # with the fingerprint of what the form showed
ADD_GLASS = Route[int, int]("add")
ASK_VOID = Route[int]("void?")
VOID = Route[int]("void!")
ASK_SWAP_NAMES = Route[int]("swap?")
SWAP_NAMES = Route[int, int, int]("swap!")  # the first glass, then a number that is this request's own
ASK_EXCLUDE = Route[int, int]("exclude?")
EXCLUDE = Route[int]("exclude!")
COHOSTS = Route[int]("cohosts")
ROLE = Route[int]("role")
TAKE_OVER = Route[int]("takeover")
ASK_TITLE = Route[int]("title?")
RETITLE = Route[int, str]("title!")
FILE_UNDER = Route[int, int]("file")  # then the category's code
ASK_DEADLINE = Route[int]("deadline?")
DEADLINE = Route[int, bool]("deadline!")
GUESSING = Route[int]("guessing")
QUESTIONS = Route[int, str]("questions!")
ASK_ANSWERS = Route[int]("answers?")
ANSWERS = Route[int, str]("answers!")
SCORESHEET_PAGE = Route[int]("scoresheet")
PICK_SCORESHEET = Route[int]("scoresheet=")
ASK_SCORESHEET = Route[int]("scoresheet?")
TYPE_SCORESHEET = Route[int]("scoresheet!")
RANK_BY_MEAN = Route[int, bool]("basis")
ANONYMOUS = Route[int, bool]("anonymous")
ASK_CUPS = Route[int]("cups?")
CUPS = Route[int, int]("cups")  # then the first taster to show, from 0

# Planning ahead.
ASK_DATE = Route[int]("date?")
DATE = Route[int, int]("date!")  # then the date that stood, or 0
OPEN_NOW = Route[int]("opennow")

# Flights.
ASK_FLIGHTS = Route[int]("flights?")
SPLIT = Route[int, str]("flights!")
GO_TO_FLIGHT = Route[int]("flight")
OPEN_FLIGHT = Route[int]("open")
OPEN_ALL = Route[int]("openall")
ASK_CANCEL = Route[int]("cancel?")
CANCEL_FLIGHT = Route[int]("drop")

# Who tastes what, and the final.
PLAN_PAGE = Route[int]("plan")
PLAN_OF_FLIGHT = Route[int]("planof")
SET_PLAN = Route[int]("plan=")
GIVE_LISTS = Route[int]("give")
TAKE_BACK_LIST = Route[int]("takeback")
FINAL_PAGE = Route[int]("final?")
POUR_FINAL = Route[int]("final!")
ALL_LISTS = Route[int, int]("lists")  # then the first to show, from 0
GET_LIST = Route[int, int]("mylist")  # then the guest
ONE_MORE = Route[int, int, int]("onemore")  # the guest, then how many glasses they had

# Entrants.
ENTRANTS_PAGE = Route[int]("entrants")
OWN_SCORES = Route[int, bool]("ownout")
OWN_SCORES_OUT = Route[int]("paperownout")  # from the page for paper
ASK_ENTRANTS = Route[int]("entrants?")
NAME_ENTRANTS = Route[int, str]("entrants!")
ASK_ENTRANT = Route[int]("entrant?")
ENTRANT_AT = Route[int, int]("entrantat")  # then the glass
PICK_ENTRANTS = Route[int, int]("entrant=")
PICK_GUEST_ENTRANT = Route[int, int]("entrantguest")
WHO_IS_WHO = Route[int]("who")
ASK_TIE = Route[int]("tie?")
TIE = Route[int, int]("tie!")  # then the typed name
TIE_TO_MEMBER = Route[int, int]("tiemember")
UNTIE = Route[int, int]("untie")
ASK_STAND_IN = Route[int]("standin?")
STAND_IN = Route[int, int]("standin!")  # then the judge
FEEDBACK = Route[int, int, int]("feedback")  # the entrant (0 for one's own), then the page
FEEDBACK_OF = Route[int]("feedbackof")

# Paper. A form of scores carries the scoresheet's stamp.
PAPER_PAGE = Route[int]("paper")
ASK_PAPER_NAMES = Route[int]("onpaper?")
PAPER_NAMES = Route[int]("onpaper!")
PRINT = Route[int, str]("print")
ASK_BALLOTS = Route[int]("ballots?")
BALLOTS = Route[int, str]("ballots!")
READ_BACK = Route[int, int]("readback")
ASK_BALLOT = Route[int]("ballot?")
BALLOT = Route[int, int, str, str]("ballot!")  # whose, the stamp, and what the form showed
ASK_ERASE_NAME = Route[int]("unname?")
ERASE_NAME = Route[int, int]("unname!")

# A calendar, reveal to me, and catching up. After the flight comes the glass.
ASK_CALENDAR = Route[int]("calendar?")
CALENDAR = Route[int, str]("calendar!")
DAYS = Route[int]("days")
GO_TO_DAY = Route[int]("day")
REVEAL_TO_ME = Route[int, bool]("tome")
PICK_TO_LOCK = Route[int]("lockat")
ASK_LOCK = Route[int, int]("lock?")
LOCK = Route[int, int]("lock!")
CATCH_UP = Route[int, int, bool]("catchup")  # and whether to say what it was
CATCH_UP_AT = Route[int]("catchupat")
LATE_SCORE = Route[int, int, float]("late")
ASK_LATE_SCORE = Route[int, int]("late?")
TYPE_LATE_SCORE = Route[int, int]("late!")
DROP_LATE_SCORE = Route[int, int]("unlate")

# Bring your own.
ASK_BOTTLES = Route[int]("bring?")
BRING = Route[int, str]("bring")
ASK_POURERS = Route[int]("pourers?")
POURERS = Route[int]("pourers!")
POURING_LIST = Route[int]("pouring")
PHOTOS = Route[int]("photos")
PHOTO_OF = Route[int]("photoof")
ASK_PHOTO = Route[int, int]("photo?")  # then the bottle's handle
ADD_PHOTO = Route[int, int]("photo!")
REMOVE_PHOTO = Route[int, int]("unphoto")
GATHER = Route[int, bool]("gather")
TYPE_NAMES = Route[int]("typenames")
ASK_BOTTLE = Route[int, int, bool]("bottle?")  # the glass, and whether it is the only one to name
SHOW_LINEUP = Route[int, int, bool]("lineup")
PICK_BOTTLE = Route[int, int, bool]("bottle=")
TYPE_NAME = Route[int, int]("typename")

# The reveal.
CHECK_REVEAL = Route[int, bool]("reveal?")  # one by one?
REVEAL = Route[int, bool]("reveal!")
REVEAL_BEFORE_FINAL = Route[int, bool]("heat!")
NEXT_PLACE = Route[int, int]("next")
ASK_NAME = Route[int, int]("name?")
NAME = Route[int, int]("name!")
RETRY_MODEL = Route[int]("retry")
RETRY_OVERALL = Route[int]("retryall")
POST_AGAIN = Route[int]("repost")
FIGURES = Route[int, int]("figures")
REVISION = Route[int, int]("revision")
OVERALL = Route[int, int]("overall")  # then the first place to list, from 0
OVERALL_FIGURES = Route[int, int]("allfigures")
ALL_NOTES = Route[int, int]("allnotes")  # then the page
HIDE_NOTE = Route[int, int]("hidenote")
UNHIDE_NOTE = Route[int, int]("unhidenote")
GUESS_POINTS = Route[int]("points")
DRINK_PAGE = Route[int]("drinkin")
CARD = Route[int, int]("card")
CARD_PAGE = Route[int, int, int]("cardpage")
TWIN_CONSENT = Route[int, bool]("twin")

# Share.
SHARE = Route[int]("picture")
SHARE_OVERALL = Route[int]("allpicture")
REPORT = Route[int]("report")
REPORT_OF_TASTED = Route[int]("tastedreport")  # without the days of a calendar that they have missed
FEEDBACK_PDF = Route[int]("feedbackpdf")
