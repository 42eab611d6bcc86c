"""Makes the README's pictures from the demo. It needs Chromium and pdftoppm. Run: make screenshots"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
QUIZAPP = [sys.executable, "-u", "-m", "quizapp"]


def sign_in(page: Page, address: str, username: str, password: str) -> None:
    page.context.clear_cookies()
    page.goto(address)
    page.fill("[name=username]", username)
    page.fill("[name=password]", password)
    page.get_by_role("button", name="Sign in").click()


def marked_answer(page: Page) -> None:
    """Works Pearson's r with one slip, the textbook one of leaving a sum uncorrected."""
    page.get_by_role("link", name="Practise", exact=True).click()
    page.locator("details [value=pearson]").evaluate("(button) => button.click()")
    page.wait_for_selector("#answers")
    rows = page.locator("table.figures").first.locator("tbody tr").all()
    xs, ys = ([float(cell.replace("−", "-")) for cell in row.locator("td").all_inner_texts()] for row in rows)
    mean_x, mean_y = sum(xs) / len(xs), sum(ys) / len(ys)
    sxx, syy = sum(x * x for x in xs), sum((y - mean_y) ** 2 for y in ys)
    sxy = sum((x - mean_x) * (y - mean_y) for x, y in zip(xs, ys, strict=True))
    r = sxy / (sxx * syy) ** 0.5
    for part, figure in {
        "mean_x": mean_x,
        "mean_y": mean_y,
        "sxx": sxx,
        "syy": syy,
        "sxy": sxy,
        "pearson_r": r,
    }.items():
        page.fill(f"#answer-{part}", f"{figure:.4f}".rstrip("0").rstrip("."))
    strength = "weak" if abs(r) < 0.4 else "strong" if abs(r) > 0.7 else "moderate"
    direction = "positive" if r > 0 else "negative"
    words = f"There is a {strength} {direction} linear relationship. It does not show that x causes y."
    page.fill("#answer-interpretation", words)
    page.get_by_role("button", name="Mark my answer").click()
    page.wait_for_selector("#score")
    page.screenshot(path=PICTURES / "marked.png")


def analysis(page: Page, site: str) -> None:
    page.goto(f"{site}/assignments/2/analysis")
    page.screenshot(path=PICTURES / "analysis.png")


def printed_paper() -> None:
    with tempfile.TemporaryDirectory() as folder:
        blueprint = b'title = "Midterm"\n[[section]]\nfamilies = ["interpret-slope", "pearson"]'
        subprocess.run([*QUIZAPP, "paper", "-", "--seed", "1", "--out", folder], input=blueprint, check=True)
        first_page = ["pdftoppm", "-png", "-singlefile", "-scale-to", "1000"]
        subprocess.run([*first_page, f"{folder}/papers.pdf", PICTURES / "paper"], check=True)


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    printed_paper()
    with subprocess.Popen([*QUIZAPP, "demo", "--port", "0"], stdout=subprocess.PIPE, text=True) as demo:
        try:
            assert demo.stdout
            address = next(line for line in demo.stdout if line.startswith("Sign in at")).split()[-1]
            teacher, student, password = (next(demo.stdout).split()[-1] for _ in range(3))
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(
                    executable_path=shutil.which("chromium") or shutil.which("chromium-headless-shell")
                )
                page = browser.new_page(viewport={"width": 1100, "height": 1100})
                sign_in(page, address, student, password)
                marked_answer(page)
                sign_in(page, address, teacher, password)
                analysis(page, address.removesuffix("/sign-in"))
        finally:
            demo.terminate()


if __name__ == "__main__":
    main()
