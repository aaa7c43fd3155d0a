import os
from pathlib import Path

from blindpour.inference import runtime

runtime.configure(Path(os.environ["BLINDPOUR_CACHE"]))
