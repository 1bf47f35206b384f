"""Make the README from the first notebook, or the Quarto site from all of them."""

import argparse
import ast
import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat

DIRECTIVE = re.compile(r"^# ?\|.*\n?", re.MULTILINE)
HIDDEN = re.compile(r"^# ?\| *hide$", re.MULTILINE)
ONLY_OUTPUT = re.compile(r"^# ?\| *hide_input$", re.MULTILINE)
WIDGET = "application/vnd.jupyter.widget-view+json"
# Quarto adds these to any page with an HTML output, and has no setting against it. Ours need none.
UNUSED_SCRIPTS = re.compile(
    r"""<script src="https://[^"]*/npm/(requirejs|jquery)@[^>]*></script>"""
    r"""|<script [^>]*>define\('jquery'[^<]*</script>"""
)


def shown(path: Path) -> nbformat.NotebookNode:
    """A notebook without its hidden cells and its directives."""
    notebook: nbformat.NotebookNode = nbformat.read(path, as_version=4)
    notebook.cells = [cell for cell in notebook.cells if not HIDDEN.search(cell.source)]
    for cell in notebook.cells:
        if ONLY_OUTPUT.search(cell.source):
            cell.update(nbformat.v4.new_markdown_cell(cell.outputs[0].data["text/markdown"]))
            del cell["outputs"], cell["execution_count"]
        cell.source = DIRECTIVE.sub("", cell.source)
    notebook.cells = [cell for cell in notebook.cells if cell.source]
    return notebook


def readme() -> str:
    """The text and code of nbs/index.ipynb, with what the code printed."""
    parts = ["<!-- Made from nbs/index.ipynb by `make export`. -->"]
    for cell in shown(Path("nbs/index.ipynb")).cells:
        if cell.cell_type == "markdown":
            parts.append(re.sub(r"\]\((?!http|#)", "](nbs/", cell.source))
        else:
            parts.append(f"```python\n{cell.source}\n```")
            parts += [f"```text\n{out.text}```" for out in cell.outputs if "text" in out]
    return "\n\n".join(parts) + "\n"


class Links(HTMLParser):
    """The links in a page, the places in it that can be linked to, and the files that it loads."""

    def __init__(self, page: Path) -> None:
        super().__init__()
        self.links: list[str] = []
        self.places = {""}
        self.loaded: list[str] = []
        self.feed(page.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.links += [value for name, value in attrs if name in ("href", "src") and value]
        self.places |= {value for name, value in attrs if name == "id" and value}
        if tag != "a":
            self.loaded += [value for name, value in attrs if name in ("href", "src") and value]


def broken_links(site: Path) -> list[str]:
    pages = {page.resolve(): Links(page) for page in site.rglob("*.html")}
    broken = []
    for page, found in pages.items():
        for link in (parts for parts in map(urlsplit, found.links) if not parts.scheme):
            target = (page.parent / unquote(link.path)).resolve() if link.path else page
            lost = target in pages and link.fragment not in pages[target].places
            if lost or not target.exists() or target.suffix == ".ipynb":
                broken.append(f"{page}: {link.geturl()}")
    return broken


def from_the_network(site: Path) -> list[str]:
    """The scripts, styles, fonts and images that the site would fetch from elsewhere."""
    loaded = [(page, url) for page in site.rglob("*.html") for url in Links(page).loaded]
    for style in site.rglob("*.css"):
        urls = re.findall(r"""(?:url\(|@import) *["']?([^"')]+)""", style.read_text("utf-8"))
        loaded += [(style, url) for url in urls]
    return [f"{path}: {url}" for path, url in loaded if urlsplit(url).netloc]


def only_imports(code: str) -> bool:
    statements = ast.parse(code).body
    return len(statements) > 2 and all(
        isinstance(s, ast.Import | ast.ImportFrom) for s in statements
    )


def site() -> int:
    """Render the notebooks as they are stored, code and outputs alike, into _docs."""
    for folder in ("_proc", "_docs"):
        shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree("nbs", "_proc", ignore=shutil.ignore_patterns(".*"))
    for path in Path("_proc").rglob("*.ipynb"):
        notebook = shown(path)
        for cell in notebook.cells:
            if cell.cell_type == "code" and only_imports(cell.source):
                cell.source = f"#| code-fold: true\n#| code-summary: imports\n{cell.source}"
            elif cell.cell_type == "code" and path.match("results/[0-9]*"):
                cell.source = f"#| code-fold: true\n{cell.source}"  # it only looks figures up
            if cell.cell_type == "code":  # a widget needs a running kernel
                cell.outputs = [out for out in cell.outputs if WIDGET not in out.get("data", {})]
        notebook.metadata.pop("widgets", None)
        nbformat.write(notebook, path)
    subprocess.run(["quarto", "render", "_proc", "--no-execute", "--quiet"], check=True)
    Path("_proc/_site").rename("_docs")
    for page in Path("_docs").rglob("*.html"):
        page.write_text(UNUSED_SCRIPTS.sub("", page.read_text("utf-8")), "utf-8")
    broken = broken_links(Path("_docs"))
    print(*broken, f"{len(broken)} broken links in _docs", sep="\n")
    fetched = from_the_network(Path("_docs"))
    print(*fetched, f"{len(fetched)} files loaded from the network", sep="\n")
    return bool(broken or fetched)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["readme", "site"])
    if parser.parse_args().what == "site":
        sys.exit(site())
    sys.stdout.buffer.write(readme().encode())
