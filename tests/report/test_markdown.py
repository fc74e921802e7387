"""--format markdown, as GitHub's own renderer shows it."""

import json
import random
import re
from html.parser import HTMLParser

import cmarkgfm
import pytest
from cmarkgfm.cmark import Options
from harness import deployment, helm_release
from repository import commit

from opvitals.report import markup

ODD = [
    "a|b \\| c",
    "`a` ``b",
    "<img src=x> </details> <!-- &amp;",
    "[a](https://example.com) ![b](c) www.example.com a@example.com [^1]",
    "@octocat @org/team #12 a/b#3 GH-4 deadbeef1 :tada: $x$",
    "a\n\n# b\n- c\r---",
    "**a** _b_ ~~c~~ \\",
    "1. a https://github.com/a/b/issues/1",
]
# What GitHub makes a link or a picture of after rendering, unless it is in code.
ACTIVE = re.compile(r"@\w|#\d|GH-\d|\b[0-9a-f]{7,}\b|:\w+:|\$")


class Page(HTMLParser):
    def __init__(self, markdown):
        super().__init__()
        self.tags, self.rows, self.text, self.prose, self._open = [], [], "", "", []
        self.feed(cmarkgfm.github_flavored_markdown_to_html(markdown, Options.CMARK_OPT_UNSAFE))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self._open.append(tag)
        if tag == "tr":
            self.rows.append([])
        elif tag in ("td", "th"):
            self.rows[-1].append("")

    def handle_endtag(self, tag):
        assert self._open.pop() == tag

    def handle_data(self, data):
        self.text += data
        self.prose += " " if "code" in self._open else data
        if {"td", "th"} & set(self._open):
            self.rows[-1][-1] += data


def report(project, *arguments):
    return project.run("scan", "--format", "markdown", *arguments)


def sized(memory):
    return f"resources: {{requests: {{cpu: 1, memory: {memory}}}}}"


def test_a_scan_gives_its_verdict_its_findings_and_values(project):
    run = report(project.write({"r.yaml": helm_release("", "cert-manager", "1.18.2")}))
    page = Page(run.out)
    assert (run.code, page.text.splitlines()[0]) == (1, "opvitals failed")
    assert "Warning resources/requests-missing at r.yaml:" in page.text
    assert "pre" in page.tags
    assert "](https://redirect.github.com/cert-manager/cert-manager/issues/" in run.out
    assert report(project, "--fail-on", "never").out.startswith("## opvitals passed")


def test_a_pass_says_what_was_not_seen(project):
    text = Page(report(project.write({"r.yaml": helm_release("", "mystery")})).out).text
    assert "1 thing that is deployed could not be fully checked" in text
    assert "opvitals learn mystery-*.tgz" in text


def test_a_change_has_a_table_of_what_differs(project):
    values = "values: {controller: {resources: {requests: {cpu: 1, memory: SIZE}}}}"
    commit(project, {"r.yaml": helm_release(values.replace("SIZE", "2Gi"), version="1.7.0"), "d.yaml": deployment("")})
    project.write({"r.yaml": helm_release(values.replace("SIZE", "256Mi"))})
    page = Page(report(project, "--since", "HEAD").out)
    assert page.rows[:3] == [
        ["Setting", "Before", "After"],
        ["Version", "1.7.0", "1.8.0"],
        ["Memory request", "2Gi", "256Mi"],
    ]
    assert re.search(r"opvitals failed.*Unchanged: limits, probes, lease.*Findings.*from before", page.text, re.S)
    assert "backup-operator" not in page.text


def test_what_is_not_known_is_not_called_unchanged(project):
    commit(project, {"d.yaml": deployment(sized("'${SIZE}'")), "gone.yaml": helm_release()})
    (project.folder / "gone.yaml").unlink()
    project.write({"d.yaml": deployment(sized("'${SIZE}'"), "example.com/backup-operator:1.5.0")})
    text = Page(report(project, "--since", "HEAD").out).text
    assert "Not fully known: requests" in text
    assert "Karpenter: removed." in text


@pytest.mark.parametrize("odd", ODD)
def test_a_users_text_stays_text(project, odd):
    def files(name):
        container = f"args: [--leader-elect]\nresources: {{requests: {{cpu: {json.dumps(name)}}}}}"
        file = name.replace("/", "")
        return {f"{file}{copy}.yaml": deployment(container, name=json.dumps(name)) for copy in "12"}

    commit(project)
    plain = Page(report(project.write(files("plain")), "--since", "HEAD").out)
    for name in files("plain"):
        (project.folder / name).unlink()
    page = Page(report(project.write(files(odd)), "--since", "HEAD").out)
    assert [tag for tag in page.tags if tag != "code"] == [tag for tag in plain.tags if tag != "code"]
    assert not ACTIVE.search(page.prose)
    assert " ".join(odd.replace("\r", "?").split()) in page.text


def test_any_punctuation_comes_back_from_a_paragraph_and_a_cell():
    pieces = [*"`|\\*_~[]()<>!#@&:;.,'\"-+=$ ", "a", "1", "'s", " ", "www.", "http://", "a.b"]
    chance = random.Random(1)
    for _ in range(3000):
        text = " ".join("".join(chance.choices(pieces, k=chance.randint(1, 8))).split()) or "a"
        if "::" in text or "##" in text:
            continue
        page = Page(f"{markup.words(text)}\n\n{markup.table(['a'], [[markup.words(text)]])}")
        assert (page.text.splitlines()[0], page.rows) == (text, [["a"], [text]])
        assert set(page.tags) <= {"p", "code", "table", "thead", "tbody", "tr", "th", "td"}, text
        assert set(Page(markup.advice(text)).tags) <= {"p", "code"}, text


def test_a_huge_change_fits_in_a_comment(project):
    def operator(index):
        container = f"resources: {{requests: {{cpu: {'é' * 200}x{index}, memory: {index + 1}Gi}}}}"
        return deployment(container, f"example.com/op{index}-operator:1.0.0", f"op{index}-operator")

    commit(project)
    out = report(project.write({"a.yaml": "---\n".join(map(operator, range(300)))}), "--since", "HEAD", "-v").out
    assert len(out.encode()) < 65536
    assert re.search(r"bring 300 errors.*more did not fit here.*stand from before", Page(out).text, re.S)
