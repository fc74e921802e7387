"""Random Terraform expressions and templates, nearly all of them valid.

In a form, `«string»` is any expression of that type, and `«string x y»` may also use the strings x and y.
`«sure_string»` has no unknown part. It stands where its type converts another value, or decides a text's layout.
"""

import json
import re

FORMS = {
    "string": r"""
        «quoted»
        "«word»-${«string»}"
        "${«number»}m"
        "${«decimal» * 1000}m or ${«decimal» / 100000 > 0}, ${0.00001}"
        "${«bool»}/${«number»}"
        («bool» ? «string» : «string»)
        («bool» ? «number» : «sure_string»)
        («bool» ? «string» : «bool» ? «string» : «bool» ? «string» : «string»)
        («bool» ? «bool» ? «string» : «string» : «string»)
        «filled»[0]
        «filled».0
        «map»["a"]
        merge({ a = "none" }, «map»).a
        «records»[0].name
        base64decode(base64encode(«string»))
        base64encode(«string»)
        basename(«path»)
        dirname(«path»)
        basename(abspath("files/«word».txt"))
        chomp(«string»)
        coalesce(«string», null, «string», "last")
        coalesce(null, «number», "last")
        element(«filled», «whole»)
        element(«filled», -1)
        file("${path.module}/files/«file».txt")
        format("%s-%d", «string», «whole»)
        format("%v|%v|%v", «string», «number», «bool»)
        format("%[2]s %[1]q 100%%", «string», «string»)
        format("%5s|%-5s|%.2s", «string», «string», «string»)
        format("%03d|%+d|%4d|%x|%X|%o|%b", «whole», «whole», «whole», «whole», «whole», «whole», «whole»)
        format("%f|%.1f|%6.2f|%t", «number», «number», «number», «bool»)
        format("%v|%#v", «data», «data»)
        format("%dMi", «number»)
        format("%d", «numeral»)
        format("%s and %s", [«string», «scalar»]...)
        indent(«small», «string»)
        join(«separator», «list»)
        join(«separator», «numbers», «set»)
        jsonencode(«data»)
        yamlencode(«sure_data»)
        lookup(«map», «key», «string»)
        lookup({ a = «string», b = «string», c = «string» }, «key»)
        lookup(tomap({ a = «sure_string» }), «key», «number»)
        lower(«string»)
        upper(«string»)
        nonsensitive(sensitive(«string»))
        one([«string»])
        regex(«pattern», «string»)
        regex("^(.*?)-?([0-9]*)$", "«word»-12")[«bit»]
        regex("(?P<first>[a-z])(?P<second>[0-9])?", "«word»").first
        replace(«string», «separator», «string»)
        replace(«string», "/[aeiou]+|^$/", "<$0>")
        replace(«string», "/([a-z])([a-z])/", "$2$${1}x$1x")
        replace(«string», "/a*/", "-")
        substr(«string», «offset», «offset»)
        tostring(«scalar»)
        trim(«string», «separator»)
        trimprefix(«string», «separator»)
        trimsuffix(«string», «separator»)
        trimspace(«string»)
        try(«map».b, «list»[2], «string»)
        try("«word»-${«map».c}", "none")
    """,
    "number": r"""
        «number» + «number»
        «number» - «number» - «number»
        «number» * «number» + 1
        («number» + «number») * «whole» + 1
        («number») / 4
        ceil(«decimal» * 100) + floor(«whole» / 3 * 3)
        «whole» % 3
        -(«number» + 0.125)
        - «small» + «number»
        «numeral» + 1
        («bool» ? «number» : «number»)
        abs(«number»)
        ceil(«number»)
        floor(«number»)
        index(concat(«list», ["a"]), "a")
        length(«string»)
        length(«list»)
        length(«map»)
        length(«set»)
        length(regexall(«pattern», «string»))
        max(«number», «numeral»)
        min(«number», «number», «number»)
        max(concat([0], «numbers»)...)
        sum(concat([«number»], «numbers»))
        tonumber(«numeral»)
        try(tonumber(«string»), 0)
    """,
    "bool": r"""
        «bool» && «bool»
        «bool» || «bool»
        «bool» || «bool» && «bool»
        !(«bool»)
        !var.off && «bool»
        «number» < «number»
        «number» <= «number»
        «number» > «numeral»
        «number» >= «number»
        «number» == «number»
        «number» < «number» == «number» > «number»
        «string» == «string»
        «string» != «string»
        («scalar») == («scalar»)
        «string» != null
        [«string», { a = «number» }] == [«string», { a = «number» }]
        «list» == []
        «map» != {}
        (var.nothing != null && var.nothing.a)
        (var.nothing == null || var.nothing.a)
        alltrue([«bool», «bool», "true"])
        anytrue([for x in «list» : «bool x»])
        can(«map».a)
        can(«list»[1])
        can(regex(«pattern», «string»))
        can(jsondecode(«string»))
        contains(«list», «string»)
        contains(«set», «string»)
        contains(«numbers», «scalar»)
        endswith(«string», «separator»)
        startswith(«string», «separator»)
        strcontains(«string», «separator»)
        fileexists("${path.module}/files/«key_word».txt")
        tobool(«truth»)
    """,
    "list": r"""
        [«string», «string», «string»,]
        [for x in «list» : «string x»]
        [for i, x in «list» : "${i}:${x}" if «bool x»]
        [for k, v in «map» : «string k v»]
        [for k, v in «set» : "${k}=${v}"]
        («bool» ? «list» : «list»)
        [for x in («bool» ? [«string», "b", "a", "b"] : toset(["c"])) : x]
        [for x in toset(«records») : x.name]
        («bool» ? [«scalar», «sure_string»] : [])
        «records»[*].name
        «records».*.name
        «records»[*].tags[0]
        «records».*.tags[0]
        flatten(«records»[*].tags)
        («string»)[*]
        var.nothing[*]
        coalescelist(«list», «list», ["last"])
        compact(concat(«list», ["", null]))
        concat(«list», «list»)
        concat(tolist([«number»]), tolist([«sure_string»]))
        distinct(«list»)
        distinct([«scalar», «sure_string», «scalar»])
        flatten([«list», [«string», [«set»]]])
        formatlist("%s=%v", «list», «scalar»)
        keys(«map»)
        values(«map»)
        regexall(«pattern», «string»)
        reverse(«list»)
        slice(«filled», «bit», 1)
        sort(«list»)
        sort(«numbers»)
        split(«separator», «string»)
        tolist(«set»)
        tolist([«scalar», «sure_string»])
        [for x in setproduct(«list», «set») : join("/", x)]
        [for x in setproduct(«list», «numbers») : join("/", x)]
    """,
    "filled": """
        [«string», «string»]
        concat(«list», [«string»])
    """,
    "numbers": """
        [«number», «number»]
        [for x in «list» : length(x)]
        range(«small»)
        range(«offset», «offset»)
        range(1, «small», 0.5)
        range(«small», -3, -2)
        tolist(toset([«number», «number», 10, 9]))
        «records»[*].size
    """,
    "set": """
        toset(«list»)
        toset([«scalar», «sure_string», «scalar»])
        setunion(«set», «list»)
        setsubtract(«set», «list»)
        fileset("${path.module}/files", «glob»)
    """,
    "map": """
        { a = «string», "b" : «string», («key») = «string» }
        { "${«key»}-x" = «string», 1 = «string», true = «string» }
        { for k, v in «map» : upper(k) => «string k v» if «bool k v» }
        { for x in «set» : x => «string x» }
        { for k, v in { for x in «list» : length(x) => x... } : k => join("+", v) }
        («bool» ? «map» : «map»)
        («bool» ? { a = «scalar», b = «sure_string» } : {})
        merge(«map», null, «map»)
        merge(«map», «bool» ? { a = «string» } : {})
        merge([for x in «list» : { (x) = «string x» }]...)
        tomap({ a = «scalar», c = «sure_string» })
        zipmap([«key», «key»], [«string», «string»])
    """,
    "records": """
        [{ name = «string», size = «number», tags = «filled» }, { name = "z", size = 0, tags = ["z"] }]
        [for x in «filled» : { name = x, size = length(x), tags = [«string x»] }]
    """,
    "data": """
        «scalar»
        «list»
        «numbers»
        «set»
        «map»
        «records»
        null
        { b = «data», a = «data», "c d" = [«data», «data»] }
        [«data», [«data»], {}, []]
        («bool» ? { a = «number», b = [«bool»] } : { a = «sure_string», b = [«sure_string», «sure_string»] })
        («bool» ? { a = { b = «number», c = «sure_string» } } : { d = { e = «sure_string» } })
        («bool» ? «data» : null)
        merge({ a = { b = «data» } }, { a = { c = «data» } })
        jsondecode(jsonencode(«data»))
        jsondecode(" ${jsonencode(«data»)}")
        yamldecode(yamlencode(«data»))
        yamldecode("a:\\n  ${indent(2, yamlencode({ b = «data» }))}")
        yamldecode("a: «yaml»\\nb: [«yaml», '«yaml»']")
        yamldecode(«document»)
    """,
    "scalar": "«string»\n«number»\n«bool»",
}
LEAVES = {
    "string": r"""
        "«word»"
        "«word»"
        "«word»-«word»"
        ""
        " a b\n"
        "one\n  two\n\nthree"
        "é \u00fc\t\"<&>\\"
        "«word» is one of many words in a line that goes on and on,  well past the width of a page of «word» text"
        "«numeral_text»"
        local.name
        var.text
    """,
    "number": "«small»\n«small»\n«offset»\n0.5\n2.25\n1e3\n1.50\n007\n4096\nvar.size",
    "bool": "true\nfalse\nvar.off\nlocal.on",
    "list": '[]\n["a", "b"]\n["b", "«word»", "", "b"]\nvar.names\nvar.no_names',
    "filled": '["«word»"]\nvar.names',
    "numbers": "[]\n[3, 10, 2]",
    "set": 'toset(["b", "a", "B"])\nvar.zones',
    "map": '{}\n{ b = "«word»", a = "1" }\nvar.labels\nvar.no_labels',
    "records": "var.pools",
    "data": "«scalar»\nnull\n{}\nvar.pools\nvar.settings",
    "scalar": "«string»\n«number»\n«bool»",
}
WORDS = {
    "word": ["a", "b", "prod", "Kube", "x1", "banana", "true"],
    "key_word": ["a", "b", "c"],
    "key": ['"a"', '"b"', '"c"'],
    "file": ["a", "b", "inner/c"],
    "glob": ['"*.txt"', '"**"', '"**/*.txt"', '"{a,c}.txt"', '"inner/?.txt"', '"[ab].*"', '"none/*"'],
    "path": ['"a/b/c.txt"', '"a/b/"', '"a"', '""', '"/"', '"/a"', '"./a//b/../c/d"'],
    "decimal": ["0.1", "0.07", "1.1", "0.29"],
    "bit": ["0", "1"],
    "small": ["0", "1", "2", "3", "5"],
    "whole": ["0", "1", "4", "7", "255", "var.size"],
    "offset": ["0", "1", "2", "-1", "-2", "-4", "6"],
    "numeral": ['"1"', '"2.5"', '"-3"', '"010"', '"1e2"', '"1.0"'],
    "numeral_text": ["12", "0.50", " 1", "1_0", "0x10", "+4"],
    "truth": ['"true"', '"false"', "true", "false"],
    "separator": ['"a"', '"-"', '", "', '"an"', '""', r'"\n"'],
    "pattern": ['"[a-z]+"', '"^[a-z]"', r'"\\d|\\w$"', '"(?i)K|b"', '"[[:alpha:]]{2}"', '".$"', '"a*"'],
    "yaml": [
        *("1", "1.0", "1.50", "-2", "+3", "1e3", ".5", "010", "0x1F", "0o17", "0b11", "1_000", "1:30", "08", "1.2.3"),
        *("yes", "No", "on", "OFF", "y", "N", "True", "tRUE", "~", "null", "Null", "100m", "1Gi", "a b", "2024-01-02"),
    ],
    "document": [
        json.dumps(each)
        for each in (
            "",
            "# nothing\n",
            "---\na: 1\n",
            "---\n",
            "a: 1\n---\nb: 2\n",
            "a: &x {b: 1}\nc: *x\nd:\n  <<: *x\n  e: 2\n",
            "1: a\ntrue: b\n1.5: c\n",
            "a: 1\na: 2\n",
            "a: |\n  x\n   y\nb: >-\n  x\n  y\nc:\n",
            "- !!str 1\n- [a\n",
            "- !!str 1\n- 'it''s'\n",
        )
    ],
}
SURROUNDINGS = {
    "files/a.txt": "first\n",
    "files/b.txt": "two\r\nlines ${kept}\r\n\r\n",
    "files/inner/c.txt": "é",
    "files/.hidden": "",
    "variables.tf": """
        locals {
          name = "${var.text}-cluster"
          on   = !var.off
        }
        variable "text" {
          type    = string
          default = 12
        }
        variable "size" {
          type    = number
          default = "3"
        }
        variable "off" {
          type    = bool
          default = "false"
        }
        variable "nothing" { default = null }
        variable "names" {
          type    = list(string)
          default = ["b", 1, true]
        }
        variable "no_names" {
          type    = list(string)
          default = []
        }
        variable "zones" {
          type    = set(string)
          default = ["c", "a", "c", 10, 9]
        }
        variable "labels" {
          type    = map(any)
          default = { a = 1, c = "x" }
        }
        variable "no_labels" {
          type    = map(string)
          default = {}
        }
        variable "pools" {
          type    = list(object({ name = string, size = optional(number, 2), tags = optional(list(string), ["t"]) }))
          default = [{ name = 1, size = null }, { name = "big", size = "8", tags = [1, "u"], dropped = true }]
        }
        variable "settings" {
          type = object({
            pair   = tuple([string, number])
            loose  = list(any)
            absent = optional(object({ a = optional(string, "unused") }))
            inner  = optional(object({ a = optional(string, "filled"), b = optional(bool) }), {})
            each   = map(object({ a = optional(set(number), [2, 1, 2]), b = any }))
          })
          default = { pair = [1, "2"], loose = [1, "a"], each = { x = { b = 1 }, y = { a = ["3"], b = 2 } } }
        }
    """,
}
# What an input that we do not know turns out to be.
FILLINGS = {
    "string": ["", "a", "prod", "b-a, an"],
    "number": [0, 1, 2.5, -3],
    "bool": [True, False, False, True],
    "list": [[], ["a"], ["b", "", "a"], ["prod", "prod"]],
    "map": [{"a": "1"}, {}, {"b": "", "c": "a"}, {"a": "prod", "z": "b"}],
}
_TEXTS = [
    "a",
    "key: ",
    " ",
    "  ",
    "# c",
    "// c",
    "/* c */",
    "$ ",
    "% ",
    "$$${x}",
    "%${1}",
    "$${x}",
    "%%{x}",
    "{ }",
    "é",
    "~",
    "EOTX",
]
_ESCAPES = [r"\n", r"\"", r"\\", r"\t", r"\u00e9", r"\U0001F600"]
_PLACE = re.compile(r"«(\w+)([ \w]*)»")


def _lines(text):
    return [line.strip() for line in text.strip().splitlines()]


class Generator:
    def __init__(self, rng, unknowns=0.0):
        """`unknowns` is the share of leaves that are a variable without a value, named after its type."""
        self.rng = rng
        self.files = {}
        self._unknowns = unknowns

    def cases(self, rounds):
        """In each round, every form is the outermost once."""
        forms = [form for text in FORMS.values() for form in _lines(text)]
        for _ in range(rounds):
            yield from (self.fill(form, self.rng.randint(0, 2)) for form in forms)
            yield from (self.lines() for _ in range(len(forms) // 3))

    def fill(self, form, depth, names=()):
        return _PLACE.sub(lambda place: self.expression(place[1], depth, (*names, *place[2].split())), form)

    def expression(self, kind, depth, names=()):
        rng = self.rng
        if kind.startswith("sure_"):
            return Generator(rng).expression(kind.removeprefix("sure_"), depth)
        if kind in WORDS:
            return rng.choice(WORDS[kind])
        if kind == "quoted":
            return f'"{self._template([*_TEXTS, *_ESCAPES], depth, names)}"'
        if kind == "string" and names and rng.random() < 0.5:
            return rng.choice(names)
        if kind in FILLINGS and rng.random() < self._unknowns:
            return f"var.some_{kind}"
        return self.fill(rng.choice(_lines((FORMS if depth > 0 else LEAVES)[kind])), depth - 1, names)

    def lines(self):
        """A heredoc or a template file."""
        rng = self.rng
        texts = [*_TEXTS, '"', "\\n", "\t", *(["\n", "\n  ", "\n    ", "\n\n   ", " \n  "] * 3)]
        if rng.random() < 0.3:
            name = f"templates/{len(self.files)}.tftpl"
            self.files[name] = re.sub(r"\b(var|local)\.", r"\1_.", self._template(texts, 2, ("given",)))
            used = set(re.findall(r"\b(var|local)_\.(\w+)", self.files[name]))
            given = {
                root: ", ".join(f"{n} = {r}.{n}" for r, n in sorted(used) if r == root) for root in ("var", "local")
            }
            names = f"given = {self.expression('string', 1)}, var_ = {{{given['var']}}}, local_ = {{{given['local']}}}"
            return f'templatefile("${{path.module}}/{name}", {{ {names} }})'
        body = rng.choice(["", "  ", "    "]) + self._template(texts, 2, ())
        if rng.random() < 0.05:
            return self.fill("[for x in «list» : {\n  a = x\n  (x) = <<E\nE ${x}\nE\n}]", 1)
        heredoc = f"{rng.choice(['<<', '<<-', '<<-'])}EOT\n{body}\n{rng.choice(['', '  '])}EOT\n"
        return rng.choice(["%s", "%s", "indent(2, %s)", "trimspace(%s)"]) % heredoc

    def _template(self, texts, depth, names):
        rng = self.rng

        def tag(sign, inside):
            return f"{sign}{{{rng.choice(['', '', ' ', '~ '])}{inside}{rng.choice(['', '', ' ', ' ~'])}}}"

        def part():
            choice = rng.random()
            if choice < 0.65:
                return rng.choice(texts)
            if choice < 0.85 or depth <= 0:
                return tag("$", self.expression("scalar", 0, names))
            if choice < 0.93:
                otherwise = tag("%", "else") + self._template(texts, depth - 1, names) if rng.random() < 0.5 else ""
                start = tag("%", f"if {self.expression('bool', 0, names)}")
                return start + self._template(texts, depth - 1, names) + otherwise + tag("%", "endif")
            start = tag("%", f"for k, v in {self.expression(rng.choice(['list', 'map']), 0, names)}")
            return start + self._template(texts, depth - 1, (*names, "v")) + tag("%", "endfor")

        return "".join(part() for _ in range(rng.randint(0, 7)))
