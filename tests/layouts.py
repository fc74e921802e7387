"""Writes data in the many layouts that YAML allows, for seeded property tests."""

import json

COMMENTS = ["", "", "  # why", " # é😀: {a: b}"]


def random_data(rng, depth=0):
    def value():
        choice = rng.random()
        if depth < 3 and choice < 0.3:
            return random_data(rng, depth + 1)
        if depth < 3 and choice < 0.45:
            return [random_data(rng, 3) if choice < 0.37 else f"i{rng.randrange(99)}" for _ in range(rng.randint(1, 3))]
        return rng.choice([rng.randrange(999), f"v{rng.randrange(999)}", f"é😀{rng.randrange(9)}"])

    return {f"k{index}": value() for index in range(rng.randint(1, 4))}


def leaves(data, route=()):
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from leaves(value, (*route, key))
    else:
        yield route, data


def flow(rng, value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {flow(rng, child)}" for key, child in value.items()) + rng.choice(["}", " }"])
    if isinstance(value, list):
        return "[" + ", ".join(flow(rng, child) for child in value) + rng.choice(["]", ",]"] if value else ["]"])
    if value is None:
        return rng.choice(["null", "~"])
    if isinstance(value, str) and not value[0].isdigit() and ":" not in value:
        return rng.choice([value, f"'{value}'", f'"{value}"'])
    return json.dumps(value)


def block_lines(rng, value, step):
    lines = []
    for key, child in value.items() if isinstance(value, dict) else (("-", item) for item in value):
        head = "-" if key == "-" else f"{key}:"
        if child is None and rng.random() < 0.5:
            lines.append(head + rng.choice(COMMENTS))
        elif not isinstance(child, dict | list) or not child or rng.random() < 0.25:
            lines.append(f"{head} {flow(rng, child)}{rng.choice(COMMENTS)}")
        elif key == "-":
            first, *rest = block_lines(rng, child, step)
            lines += [f"- {first}", *(f"  {line}" if line else "" for line in rest)]
        else:
            margin = " " * (rng.choice([0, step]) if isinstance(child, list) else step)
            lines += [head + rng.choice(COMMENTS), *(line and margin + line for line in block_lines(rng, child, step))]
        lines += rng.choice([[], [], [], [""], ["# a comment"]])
    return lines


def yaml_text(rng, data):
    return "\n".join(block_lines(rng, data, rng.choice([2, 2, 3, 4]))).rstrip("\n") + "\n"


def in_string(text, key, margin):
    return f"{key}: |\n" + "".join(f"{' ' * margin}{line}\n" if line else "\n" for line in text.splitlines())


def saved(rng, text):
    text = rng.choice(["", "# head\n", "---\n"]) + text
    return text.replace("\n", rng.choice(["\n", "\r\n"]))


def written(rng, data):
    """The text, and how many strings deep the data lies under the key `inner`."""
    text, depth = yaml_text(rng, data), rng.choice([0, 0, 1, 2])
    for _ in range(depth):
        text = in_string(text, "inner", rng.choice([2, 4])) + "after: 1\n"
    return saved(rng, rng.choice(["", "first: 1\n---\n"]) + text), depth
