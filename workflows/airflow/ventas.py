"""An Airflow DAG for the worked example. Copy it for each feed, and keep taruca_dag.py beside it."""

import os

import pendulum
from taruca_dag import taruca_dag

dag = taruca_dag(
    "ventas",
    home=os.environ["TARUCA_HOME"],
    settings="config/global.properties",
    table="config/tables/ventas.properties",
    inputs=["config/examples/${YEAR}${MONTH}${DAY}_com0?.txt"],
    date_column="periodo",
    schedule="0 22 * * *",
    start_date=pendulum.datetime(2017, 5, 1, tz="America/Santiago"),
    end_date=pendulum.datetime(2017, 5, 2, tz="America/Santiago"),
    catchup=True,
)
