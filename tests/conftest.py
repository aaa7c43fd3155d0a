import os
from pathlib import Path

# Compiled models are shared by all tests and kept between runs, away from the user's own cache.
os.environ["BLINDPOUR_CACHE"] = str(Path(__file__).parents[1] / ".model_cache")
