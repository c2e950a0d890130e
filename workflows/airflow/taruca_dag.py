"""Makes an Airflow DAG of Taruca's five steps. See docs/airflow.md."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
from collections.abc import Sequence
from datetime import timedelta, timezone
from typing import Any

from airflow.exceptions import AirflowException, AirflowFailException, AirflowSkipException
from airflow.providers.standard.operators.empty import EmptyOperator
from airflow.sdk import DAG, BaseOperator, Context

REFUSALS = (2, 3)  # Exit codes: the configuration or the data is wrong, and would be at the next try too.


class TarucaStep(BaseOperator):
    """Runs the command that its task_id names. Arguments pass through no shell and no template."""

    process: subprocess.Popen[str] | None = None

    def __init__(self, *, home: str, arguments: Sequence[str], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.home = home
        self.arguments = arguments

    def execute(self, context: Context) -> dict[str, Any]:
        when = context.get("logical_date")
        if when is None:
            raise AirflowFailException("This run has no logical date, and so no day. Trigger it with one.")
        # Every try of a run has the same id, so a task that is cleared goes on with that load.
        load_id = f"airflow-{self.dag_id}-{when.astimezone(timezone.utc):%Y%m%dT%H%M%SZ}"
        command = [os.path.join(self.home, "bin/taruca"), self.task_id, "--json", "--hide-values", "--load-id", load_id]
        day = when.astimezone(self.dag.timezone)  # Airflow's own ds is the day in UTC.
        for text in self.arguments:
            for name, pattern in (("${YEAR}", "%Y"), ("${MONTH}", "%m"), ("${DAY}", "%d")):
                text = text.replace(name, day.strftime(pattern))
            command.append(text)

        exit_code, report = self.run_command(command)
        report.pop("partitions", None)  # Up to 100,000, which is too much for an XCom.
        if exit_code != 0:
            message = f"{report['error']}\n{report['advice']}" if report else f"Exit code {exit_code}; see the log."
            in_vain = exit_code in REFUSALS or report.get("code") == "STAGING_DAMAGED"
            raise AirflowFailException(message) if in_vain else AirflowException(message)
        if report.get("stepStatus") in ("off", "skipped"):
            raise AirflowSkipException("It is off." if report["stepStatus"] == "off" else "It had nothing to do.")
        return report

    def run_command(self, command: list[str]) -> tuple[int, dict[str, Any]]:
        """Logs its progress as it comes. The report is empty if the command could not start, or was killed."""
        self.log.info("Running %s", command)
        with tempfile.TemporaryFile() as out:
            self.process = subprocess.Popen(
                command, cwd=self.home, stdout=out, stderr=subprocess.PIPE, encoding="utf-8", errors="replace"
            )
            for line in self.process.stderr or ():
                self.log.info("%s", line.rstrip())
            exit_code = self.process.wait()
            out.seek(0)
            report = {}
            for printed in out:
                if printed.startswith(b"{") and printed.endswith(b"}\n"):
                    report = json.loads(printed)
                else:  # Java prints its own complaints here.
                    self.log.warning("%s", printed.decode(errors="replace").rstrip())
            return exit_code, report

    def on_kill(self) -> None:
        if self.process:
            self.process.terminate()


def taruca_dag(
    dag_id: str,
    *,
    home: str,
    settings: str,
    table: str,
    inputs: Sequence[str],
    date_column: str | None = None,
    options: Sequence[str] = (),
    load_options: Sequence[str] = (),
    **dag_arguments: Any,
) -> DAG:
    """One feed's daily load. dag_arguments, such as schedule and start_date, go to Airflow's DAG."""
    if any(isinstance(texts, str) for texts in (inputs, options, load_options)):
        raise TypeError("inputs, options and load_options are lists. Put [] around the text.")
    day = "${YEAR}-${MONTH}-${DAY}"
    validation = ["--day", day, *load_options]
    if date_column:
        validation += ["-D", f"expectedColumn={date_column}", "-D", f"expectedValue={day}"]
    retries = {"retries": 2, "retry_delay": timedelta(minutes=1)}
    dag_arguments["default_args"] = {**retries, **dag_arguments.get("default_args", {})}
    dag_arguments.setdefault("max_active_runs", 1)  # Keeps the days in order, as a merged table needs.

    def step(name: str, *own: str, trigger_rule: str = "none_failed") -> TarucaStep:
        arguments = ["--settings", settings, "--table", table, *options, *own]
        return TarucaStep(task_id=name, home=home, arguments=arguments, trigger_rule=trigger_rule)

    with DAG(dag_id, **dag_arguments) as dag:
        # Not after a sensor that was skipped: the input may be unfinished.
        validate = step("validate-partitions", *validation, "--", *inputs, trigger_rule="all_success")
        drop, write = step("drop-partitions"), step("write")
        spark, hive = step("create-metadata-spark"), step("create-metadata-hive")
        validate >> drop >> write >> [spark, hive]
        # Hive's step follows Spark's, however that ends.
        spark >> EmptyOperator(task_id="spark-ended", trigger_rule="all_done") >> hive
        # A refused validation has changed nothing, and leads to no recovery.
        broke = [drop, write] >> EmptyOperator(task_id="drop-or-write-failed", trigger_rule="one_failed")
        [validate, broke] >> step("recover", trigger_rule="all_success")
        # Airflow judges a run by its last tasks alone.
        [spark, hive] >> EmptyOperator(task_id="end", trigger_rule="none_failed")
    return dag
