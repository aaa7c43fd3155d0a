import pytest

from benchmarks.panels import FOLDER, real_panels
from blindpour.inference.analysis import fit
from blindpour.inference.jobs import Fit

pytestmark = pytest.mark.skipif(not FOLDER.exists(), reason="the real panels are not in ../shared/panels")


@pytest.mark.parametrize("seed", range(3))
def test_classic_reproduces_the_published_lager_figures(seed):
    (panel,) = real_panels("lager")
    beers = sorted(fit(Fit(panel, "classic", seed=seed)).items, key=lambda item: item.id)
    published = [2.30, 0.85, 2.80, 1.12, 0.50, 0.59, 2.41]
    assert [beer.quality * 1.0364 + 1.5 for beer in beers] == pytest.approx(published, abs=0.05)


@pytest.mark.parametrize("name", ["fries", "paris_1976_whites", "princeton_2012", "water", "wine_bitterness"])
def test_real_tables_converge(name):
    for panel in real_panels(name):
        diagnostics = fit(Fit(panel)).diagnostics
        assert diagnostics.rhat < 1.01
        assert diagnostics.ess >= 2000
