import pytest

from tests.game.expedition.crawling import Crawl


@pytest.fixture
def crawl():
    return Crawl()


@pytest.fixture
def ann(crawl):
    return crawl.hero()
