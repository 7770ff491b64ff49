"""The `steerbook` command. Each command imports what it needs, which keeps --help instant."""

import argparse
import os
import sys
import time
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
        if options.command == "init":
            return _init(options.folder)
        settings, jobs = _prepare(options)
        if options.command == "doctor":
            from steerbook.batch import doctor

            return doctor.main(settings, jobs, options.clones if options.protocol == "published" else None)
        if not options.dry_run:
            _check_before_running(options, settings, jobs)
    except ValueError as error:
        print(f"steerbook: {error}", file=sys.stderr)
        return 2

    from steerbook.batch import paper, runner
    from steerbook.records.parameters import is_paper

    print(f"Run {settings.run}: profile {settings.profile}, size {settings.size}, seed {settings.seed}")
    if options.dry_run:
        runner.print_plan(jobs, settings, measured=options.protocol == "ours")
        if is_paper(settings.profile):
            print(paper.needs(jobs))
        return 0
    if options.protocol == "published":
        paper.write_differences(results_folder(settings.run))
    start = time.monotonic()
    try:
        if options.scheduler is None:
            outcomes = runner.run_jobs(jobs, settings)
        else:
            from steerbook.batch import cluster

            try:
                with cluster.connect(options.scheduler, jobs, settings) as workers:
                    outcomes = runner.run_jobs(jobs, settings, workers)
            except cluster.Unusable as error:
                print(f"steerbook: {error}", file=sys.stderr)
                return 2
    except KeyboardInterrupt:
        print("\nStopped. The same command takes up from the last stored result.", file=sys.stderr)
        return 130
    runner.print_summary(outcomes, settings, time.monotonic() - start)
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
    planned = argparse.ArgumentParser(add_help=False, parents=[shared])
    planned.add_argument(
        "--only", metavar="FOLDER|NOTEBOOK", help="one study, such as browser, or one notebook"
    )
    planned.add_argument(
        "--protocol", choices=["ours", "published"], help="published restores each publication's own method"
    )
    planned.add_argument(
        "--clones",
        metavar="DIR",
        type=Path,
        default=Path(),
        help="holds your clones of the three (default: .)",
    )
    for each in (shared, planned):
        each.set_defaults(protocol="ours", scheduler=None)

    parser = argparse.ArgumentParser(prog="steerbook", description="Run steerbook's notebooks as a batch.")
    commands = parser.add_subparsers(dest="command", required=True)
    run = commands.add_parser("run", parents=[planned], help="run the notebooks and write the report")
    run.add_argument("--scheduler", metavar="ADDRESS", help="run on the workers of this Dask scheduler")
    commands.add_parser("doctor", parents=[planned], help="check that this machine can do that run")
    init = commands.add_parser("init", help="lay out the notebooks and tasks in a folder of your own")
    init.add_argument("folder", metavar="DIR", type=Path)
    commands.add_parser("bench", parents=[shared], help="time the engine against plain transformers")
    check = commands.add_parser("check", help="recompute the docs' figures from the reference run's shards")
    check.add_argument("--write", action="store_true", help="put the recomputed figures in the docs")
    return parser


def _prepare(options: argparse.Namespace) -> "tuple[Settings, list[Job]]":
    from steerbook.batch import paper, plan
    from steerbook.records.parameters import resolve_setting, resolve_settings
    from steerbook.records.run import Run

    published = options.protocol == "published"
    chosen = resolve_setting("profile", options.profile, "paper" if published else None)
    settings = resolve_settings(chosen, options.size, options.run, options.seed, options.device)
    if options.run is None and not os.environ.get("STEERBOOK_RUN"):
        profile = plan.slug(Path(settings.profile).name.removesuffix(".toml")) or "profile"
        settings = replace(settings, run=f"{profile}-{settings.size}" + "-published" * published)
    if options.command == "bench":
        jobs = [plan.SPEED]
    else:
        whole = paper.published_plan(options.clones) if published else None
        jobs = plan.for_profile(plan.select(options.only, settings.size, whole), Run(**vars(settings)))
    return settings, plan.with_parameters(jobs, dict(options.parameter))


def _check_before_running(options: argparse.Namespace, settings: "Settings", jobs: "Sequence[Job]") -> None:
    """What would otherwise fail once in each notebook."""
    from steerbook.batch import paper
    from steerbook.core.profiles import read_profile

    if options.protocol == "published":
        paper.check_clones(options.clones, jobs)
    needs_gpu = any(read_profile(settings.profile, job.study).needs_gpu for job in jobs if job.study)
    if needs_gpu and options.scheduler is None:  # a cluster's login node has none
        from steerbook.core.loading import choose_device

        choose_device(settings.device, needs_gpu=True)


def _init(folder: Path) -> int:
    from steerbook.batch.workspace import lay_out

    copied, kept = lay_out(folder.expanduser())
    print(f"Copied {copied} files, and kept {kept} that were there. In {folder}, run: steerbook run")
    return 0


def _print_speed_table(run: str) -> None:
    import pandas as pd

    table = pd.concat(map(pd.read_csv, sorted(results_folder(run).glob("speed*.csv"))))
    print("\n" + table.to_string(index=False, na_rep="", float_format="{:.2f}".format))


if __name__ == "__main__":
    sys.exit(main())
