"""The check itself finds faults, so that a clean page means something."""

from tests.browser.accessibility import faults_of

PAGE = """<!doctype html><html lang="en"><title>Faults</title>
<style>
  body { background: white; color: black }
  #pale { color: #bbb }
  #fixed { color: #222 }
  @media (prefers-color-scheme: dark) { body { background: #111; color: white } }
</style>
<main><h1>Faults</h1><p>Plain text</p><p id="pale">Pale text</p>
<details><summary>More</summary><p id="fixed">Dark text</p><input></details></main>"""


def test_it_finds_each_themes_faults_even_in_a_closed_part(page):
    page.set_content(PAGE)
    assert faults_of(page) == [
        'light color-contrast: <p id="pale">Pale text</p>',
        "light label: <input>",
        'dark color-contrast: <p id="fixed">Dark text</p>',
    ]
