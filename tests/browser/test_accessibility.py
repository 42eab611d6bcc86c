"""The check itself finds faults, so that a clean page means something."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.accessibility import faults_of

PAGE = """<!doctype html><html lang="en"><title>Faults</title>
<style>
  body { background: white; color: black }
  #pale, math { color: #bbb }
  #fixed { color: #222 }
  @media (prefers-color-scheme: dark) { body { background: #111; color: white } }
</style>
<main><h1>Faults</h1><p>Plain text</p><math><mi>x</mi><mo>=</mo></math><p id="pale">Pale text</p>
<details><summary>More</summary><p id="fixed">Dark text</p><input></details></main>"""


@pytest.mark.chromium_only("Firefox's driver cannot choose a theme")
def test_it_finds_each_themes_faults_even_in_a_closed_part(page):
    page.set_content(PAGE)
    assert faults_of(page) == [
        'light color-contrast: <p id="pale">Pale text</p>',
        "light label: <input>",
        'dark color-contrast: <p id="fixed">Dark text</p>',
    ]


def test_axe_itself_would_blame_none_of_the_lone_characters_that_are_skipped(page):
    page.set_content(PAGE.replace("</math>", "<mn>12</mn></math>"))
    (contrast,) = (each for each in Axe().run(page).response["violations"] if each["id"] == "color-contrast")
    assert [node["html"] for node in contrast["nodes"]] == ["<mn>12</mn>", '<p id="pale">Pale text</p>']
