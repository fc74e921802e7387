"""The grammar of the command line."""

from argparse import ArgumentParser

from .. import __version__

FORMATS = ("text", "sarif", "json", "github", "gitlab")


def parsers() -> tuple[ArgumentParser, dict[str, ArgumentParser]]:
    """The top-level parser, and each command's."""
    top = ArgumentParser(
        prog="opvitals",
        description="Offline checks that keep Kubernetes controllers from crash-looping.",
        epilog="Exit codes: 0, nothing to report; 1, findings; 2, bad usage, bad configuration or unreadable input.",
        allow_abbrev=False,
    )
    top.add_argument("--version", action="version", version=f"opvitals {__version__}")
    commands = top.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, purpose: str) -> ArgumentParser:
        return commands.add_parser(
            name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.", allow_abbrev=False
        )

    scan = command("scan", "check manifests, Helm values, rendered charts and GitOps repositories")
    scan.add_argument("--format", choices=FORMATS, default="text", help="default: text")
    scan.add_argument(
        "--output", metavar="FILE", help="write the report here; the text report still goes to the terminal"
    )
    _threshold(scan)
    scan.add_argument("--strict", action="store_true", help="undecided checks fail the run too")
    scan.add_argument(
        "-v", "--verbose", action="store_true", help="list skipped files and undecided checks, with reasons"
    )
    _inputs(scan)

    fix = command("fix", "edit the files to cure what can be cured")
    fix.add_argument("--diff", action="store_true", help="print the changes and write nothing")
    _threshold(fix)
    _inputs(fix)

    _inputs(command("baseline", "accept today's findings in .opvitals-baseline.yaml"))

    inventory = command("inventory", "list each controller and what it can survive")
    inventory.add_argument("--format", choices=("text", "json"), default="text", help="default: text")
    _inputs(inventory)

    diagnose = command("diagnose", "go from a crash log to the rules and lines behind it")
    diagnose.add_argument(
        "log", metavar="LOG", help="controller logs or `kubectl describe` output; - for standard input"
    )
    _inputs(diagnose, default="none")

    explain = command("explain", "show one rule, or list them all")
    explain.add_argument("rule", metavar="RULE", nargs="?", help="a rule's id, or a family")
    _policies(explain)

    test = command("test", "run the cases in rule files")
    test.add_argument(
        "folder", metavar="DIR", nargs="?", help="a policy folder; default: your own, or else the built-in one"
    )
    _policies(test)
    return top, dict(commands.choices)


def _threshold(parser: ArgumentParser) -> None:
    choices = ("error", "warning", "note", "never")
    parser.add_argument(
        "--fail-on", choices=choices, default="warning", help="the lowest level that gives exit 1; default: warning"
    )


def _inputs(parser: ArgumentParser, default: str = ".") -> None:
    parser.add_argument(
        "paths", metavar="PATH", nargs="*", help=f"files, folders, or - for standard input; default: {default}"
    )
    add = parser.add_argument_group("input").add_argument
    add("--chart", metavar="NAME[@VERSION]", default="", help="the chart that the values files belong to")
    add("-f", "--values", metavar="FILE", action="append", default=[], help="a values layer; repeat it as with helm")
    add("--installed", metavar="FILE", action="append", default=[], help="an export of the cluster's CRDs")
    add("--context", metavar="DIR", help="also read DIR, but report only what involves a PATH")
    add("--stdin-name", metavar="PATH", help="the file that piped input is reported under")
    add("--baseline", metavar="FILE", help="default: .opvitals-baseline.yaml beside the configuration")
    _policies(parser)


def _policies(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("policy").add_argument
    add("--config", metavar="FILE", help="default: .opvitals.yaml in the working directory")
    add("--policies", metavar="DIR", action="append", default=[], help="a folder of your own rules and profiles")
