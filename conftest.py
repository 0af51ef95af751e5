"""Settings for every test, the notebooks included."""

import os

from hypothesis import settings

# Progress bars and the compile notice depend on timing, which nbval must not compare.
os.environ["AOC_LIFE_QUIET"] = "1"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
