"""The `steerbook` command. Each command imports what it needs, which keeps --help instant."""

import argparse
import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from steerbook.records.paths import results_folder

if TYPE_CHECKING:
    from steerbook.batch.plan import Job
    from steerbook.records.parameters import Settings


def main(arguments: Sequence[str] | None = None) -> int:
    """Exit status: 0 on success, 1 when a notebook or a check failed, 2 for bad input, 130 after Ctrl-C."""
    options = _parser().parse_args(arguments)
    try:
        if options.command == "check":
            from steerbook.batch import check

            return check.main(options.write)
        settings, jobs = _prepare(options)
    except ValueError as error:
        print(f"steerbook: {error}", file=sys.stderr)
        return 2

    from steerbook.batch import runner

    print(f"Run {settings.run}: profile {settings.profile}, size {settings.size}, seed {settings.seed}")
    if options.dry_run:
        runner.print_plan(jobs, settings)
        return 0
    try:
        outcomes = runner.run_jobs(jobs, settings)
    except KeyboardInterrupt:
        print("\nStopped. The same command takes up from the last stored result.", file=sys.stderr)
        return 130
    runner.print_summary(outcomes, settings)
    if any(outcome.status != "done" for outcome in outcomes):
        return 1
    if options.command == "bench":
        _print_speed_table(settings.run)
    return 0


def _parser() -> argparse.ArgumentParser:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("--profile", metavar="P", help="a profile's name or a TOML file (default: small)")
    shared.add_argument("--size", metavar="S", help="smoke, quick or full (default: quick)")
    shared.add_argument("--run", metavar="NAME", help="folder under results/ (default: PROFILE-SIZE)")
    shared.add_argument("--seed", metavar="N", type=int, help="random seed (default: 0)")
    shared.add_argument("--device", metavar="D", help="auto, cpu, cuda, cuda:N or mps (default: auto)")
    shared.add_argument(
        "-p",
        "--parameter",
        nargs=2,
        action="append",
        default=[],
        metavar=("NAME", "VALUE"),
        help="set a parameter in each notebook that has it; may be repeated",
    )
    shared.add_argument("--dry-run", action="store_true", help="check the input, show the plan, run nothing")

    parser = argparse.ArgumentParser(prog="steerbook", description="Run steerbook's notebooks as a batch.")
    commands = parser.add_subparsers(dest="command", required=True)
    run = commands.add_parser("run", parents=[shared], help="run the notebooks and write the report")
    run.add_argument("--only", metavar="FOLDER|NOTEBOOK", help="browser, features, or one notebook")
    commands.add_parser("bench", parents=[shared], help="time the engine against plain transformers")
    check = commands.add_parser("check", help="recompute the docs' figures from the reference run's shards")
    check.add_argument("--write", action="store_true", help="put the recomputed figures in the docs")
    return parser


def _prepare(options: argparse.Namespace) -> "tuple[Settings, list[Job]]":
    from steerbook.batch import plan
    from steerbook.records.parameters import resolve_settings

    settings = resolve_settings(options.profile, options.size, options.run, options.seed, options.device)
    if options.run is None and not os.environ.get("STEERBOOK_RUN"):
        profile = plan.slug(Path(settings.profile).name.removesuffix(".toml")) or "profile"
        settings = replace(settings, run=f"{profile}-{settings.size}")
    jobs = [plan.SPEED] if options.command == "bench" else plan.select(options.only, settings.size)
    return settings, plan.with_parameters(jobs, dict(options.parameter))


def _print_speed_table(run: str) -> None:
    import pandas as pd

    table = pd.read_csv(results_folder(run) / "speed.csv")
    print("\n" + table.to_string(index=False, na_rep="", float_format="{:.2f}".format))


if __name__ == "__main__":
    sys.exit(main())
