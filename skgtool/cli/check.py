"""skgtool check"""

from dataclasses import asdict
from pathlib import Path

import click

from skgtool.cli import options
from skgtool.cli.console import write_json, write_line


@click.command("check")
@options.as_json
@options.db
def command(as_json: bool, db: Path | None) -> int:
    """Check the database, NLTK's data, models and devices.

    Each problem comes with a remedy, and makes the exit status 1. Nothing is downloaded.
    """
    from skgtool.checkup import check_everything
    from skgtool.files import default_database, expanded

    findings = []
    for finding in check_everything(expanded(db or default_database())):
        findings.append(finding)
        if not as_json:
            write_line(f"{finding.status:8}{finding.subject:12}{finding.detail}")
            if finding.remedy:
                write_line(f"{'':20}{finding.remedy}")
    if as_json:
        write_json([asdict(finding) for finding in findings])
    return int(any(finding.status == "problem" for finding in findings))
