#!/usr/bin/env python3
"""Checks the kernels of piglit's OpenCL tests, and counts the verdicts.

usage: check-piglit.py CLKILN [PIGLIT_FOLDER]
"""

import collections
import json
import pathlib
import re
import subprocess
import sys
import tempfile

ARGUMENT = re.compile(
    r"(\d+)\s+(buffer\s+)?(\w+)(?:\[(\d+)\])?\s+(.*?)(?:\s+tolerance.*)?"
)
PLUGIN_FINDINGS = (
    "uninitialized value",
    "division by zero",
    "wrong sampler",
    "mixed samplers",
    "undefined coordinate",
    "outside an image",
    "wrong image type",
)


def read_sections(path):
    """Returns the [config] of a test file and each [test], as lists of keys and values."""
    comment = re.search(r"/\*!(.*?)!\*/", path.read_text(errors="replace"), re.DOTALL)
    text = re.sub(r"#.*", "", comment[1] if comment else "")
    sections = re.split(r"\[(?:config|test)\]", re.sub(r"\\\s*\n", " ", text))[1:]
    return [
        re.findall(r"^\s*(\w+)\s*:\s*(.*?)\s*$", part, re.MULTILINE)
        for part in sections
    ]


def wrap(word, kind):
    """piglit lets a number overflow its type, where Kiln would refuse it."""
    match = re.match(r"(u?)(char|short|int|long)", kind)
    if match is None or not re.fullmatch(r"-?(0x[\da-fA-F]+|0|[1-9]\d*)", word):
        return word
    size = 1 << {"char": 8, "short": 16, "int": 32, "long": 64}[match[2]]
    least = 0 if match[1] else -size // 2
    return str((int(word, 0) - least) % size + least)


def spell_sampler(text):
    keys = dict(re.findall(r"(\w+)\s+(\w+)", text))
    modes = {"CLAMP_TO_EDGE": "edge", "MIRRORED_REPEAT": "mirror"}
    addressing = modes.get(keys["addressing_mode"], keys["addressing_mode"].lower())
    coordinates = "normalized" if keys["normalized_coords"] == "1" else "pixels"
    return f"{keys['filter_mode'].lower()},{coordinates},{addressing}"


def spell_argument(match, is_input):
    index, is_buffer, kind, count, text = match.groups()
    if kind == "sampler":
        return f"Arg.{index}={spell_sampler(text)}"
    if kind == "image":
        sizes = ",".join(re.findall(r"image_(?:width|height)\s+(\d+)", text))
        return f"Arg.{index}:{text.split()[0]}=iota:{sizes}"
    values = ",".join(wrap(word, kind) for word in text.removeprefix("repeat").split())
    if not is_buffer:
        return f"Arg.{index}:{kind}={values}"
    if values == "NULL":
        return f"Arg.{index}:{kind}=local:{count}"
    if not is_input or values == "random" or kind.startswith("half"):
        return f"Arg.{index}:{kind}=zeros:{count}"
    return f"Arg.{index}:{kind}=fill:{count}:{values}"


def spell_setup(number, pairs):
    keys = dict(pairs)
    dimensions = int(keys.get("dimensions", 1))
    lines = [f"[Run {number}]", f"Kernel={keys.get('kernel_name', '')}"]
    for key, name, default in (
        ("Global", "global_size", "1"),
        ("Local", "local_size", ""),
    ):
        lines.append(f"{key}={','.join(keys.get(name, default).split()[:dimensions])}")

    arguments = {}
    for wanted in "arg_out", "arg_in":
        for key, value in pairs:
            match = ARGUMENT.fullmatch(value) if key == wanted else None
            if match:
                arguments[match[1]] = spell_argument(match, key == "arg_in")
    return "\n".join(lines + list(arguments.values()))


def check(clkiln, path, project):
    config, *tests = read_sections(path) or [[]]
    if not tests:
        return []

    options = dict(config).get("build_options", "")
    setups = [spell_setup(number, config + test) for number, test in enumerate(tests)]
    head = f"[Kiln Project]\nVersion=1\nEntry={path}\n[Profile P]\nOptions={options}\n"
    project.write_text(head + "\n".join(setups) + "\n")
    command = [
        clkiln,
        "run",
        project,
        "--check",
        "--trust",
        "--timeout",
        "30",
        "--format=json",
    ]
    return json.loads(subprocess.run(command, capture_output=True, check=False).stdout)[
        "runs"
    ]


def main():
    root = (
        pathlib.Path(sys.argv[2])
        if sys.argv[2:]
        else next(pathlib.Path("/usr/lib").glob("*/piglit"))
    )
    paths = [
        *root.glob("tests/cl/program/execute/**/*.cl"),
        *root.glob("generated_tests/cl/**/*.cl"),
    ]
    counts = collections.Counter()

    with tempfile.TemporaryDirectory() as folder:
        for path in sorted(paths):
            runs = check(sys.argv[1], path, pathlib.Path(folder, "test.kiln"))
            counts["files that ran"] += any(run["verdict"] == "ok" for run in runs)
            for run in runs:
                errors = [
                    d["message"] for d in run["diagnostics"] if d["severity"] == "error"
                ]
                messages = [d["message"] for d in run["diagnostics"]]
                counts[run["verdict"]] += 1
                counts["same-value race"] += any(
                    "with the same value" in text for text in messages
                )
                counts.update(
                    kind
                    for kind in PLUGIN_FINDINGS
                    if any(kind in text for text in messages)
                )
                for text in messages:
                    if any(kind in text for kind in PLUGIN_FINDINGS):
                        print(f"{path.name} {run['kernel']}: {text}", flush=True)
                if run["verdict"] not in ("ok", "not-built"):
                    print(
                        f"{path.name} {run['kernel']}: {run['verdict']}: {errors[0]}",
                        flush=True,
                    )

    print(dict(counts))
    return 1 if any(counts[kind] for kind in PLUGIN_FINDINGS) else 0


if __name__ == "__main__":
    sys.exit(main())
