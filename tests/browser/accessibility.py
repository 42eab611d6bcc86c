"""Checking the open page with axe."""

from axe_playwright_python.sync_playwright import Axe

# For each piece of text, axe would parse the same few colours again, which is a third of checking contrast.
_REMEMBER_COLOURS = """
;(() => {
  const { Color } = axe.commons.color, parse = Color.prototype.parseString, known = new Map();
  Color.prototype.parseString = function (text) {
    if (!known.has(text)) known.set(text, parse.call(new Color(), text));
    const { r, g, b, alpha } = known.get(text);
    return Object.assign(this, { r, g, b, alpha });
  };
})();"""
# Most of a formula is lone characters. Axe works out their contrast, but never calls it a violation.
_SKIP_LONE_CHARACTERS = """
;(() => {
  const rule = axe._audit.rules.find(({ id }) => id === "color-contrast"), matches = rule.matches;
  const isLone = (node) => !node.childElementCount && node.textContent.trim().length === 1;
  rule.matches = (node, ...more) => !isLone(node) && matches.call(rule, node, ...more);
})();"""
_AXE = Axe().axe_script + _REMEMBER_COLOURS + _SKIP_LONE_CHARACTERS
_RUN = """async ([within, options]) => {
  const brief = { resultTypes: ["violations"], selectors: false };
  const { violations } = await axe.run(within ?? document, { ...brief, ...options });
  return violations.map((each) => `${each.id}: ${each.nodes[0].html.slice(0, 120)}`);
}"""
# The bank fetches a question's sample as it is opened, in place of a link.
_OPEN_ALL = """async (samples) => {
  const fetched = [...document.querySelectorAll("[data-sample]")].slice(0, samples);
  const links = fetched.map((each) => each.querySelector("a"));
  for (const each of [...document.querySelectorAll("details:not([data-sample])"), ...fetched]) each.open = true;
  for (let tries = 0; links.some((link) => link.isConnected); tries++) {
    if (tries > 1200) throw new Error("A sample never came");
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}"""
_EVERY_RULE, _CONTRAST = {"rules": {"target-size": {"enabled": True}}}, {"runOnly": ["color-contrast"]}
# Axe's time grows faster than the page does.
_SAMPLES_AT_ONCE = 10


def open_everything(page):
    page.evaluate(_OPEN_ALL, _SAMPLES_AT_ONCE)


def faults_of(page):
    open_everything(page)
    faults = ["scrolls sideways"] * page.evaluate("document.documentElement.scrollWidth > innerWidth")
    # Only contrast depends on the theme.
    return faults + _violations(page, "light", _EVERY_RULE) + dark_contrast_faults(page)


def dark_contrast_faults(page, within=None):
    return _violations(page, "dark", _CONTRAST, within)


def _violations(page, theme, options, within=None):
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE)
        # Its later pages then share one compiled copy.
        page.add_init_script(_AXE)
    page.emulate_media(color_scheme=theme)
    return [f"{theme} {fault}" for fault in page.evaluate(_RUN, [within, options])]
