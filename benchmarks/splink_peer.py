"""Splink on a file from benchmarks.people, set up as its documentation advises.

    python -m benchmarks.splink_peer people.csv

Prints JSON. `seconds` runs from the loaded table to clusters: start-up, reading and scoring are left out.
"""

import json
import resource
import sys
import time
from pathlib import Path

import splink.comparison_level_library as level
import splink.comparison_library as compare
from splink import DuckDBAPI, Linker, SettingsCreator, block_on

THRESHOLDS = (0.5, 0.8, 0.9, 0.95, 0.99, 0.995, 0.999, 0.9995, 0.9999)
USUAL_THRESHOLD = 0.95

# Splink expects cleaned columns. It gets them free of charge, junk values removed.
CLEANING = """
    select id::int as unique_id, lower(first_name) as first_name, lower(last_name) as last_name,
        suffix, gender, birth_date,
        nullif(lower(email), 'none@none.com') as email,
        nullif(right(regexp_replace(phone, '[^0-9]', '', 'g'), 10), '0000000000') as phone,
        lower(street) as street, postal_code
    from read_csv(?, all_varchar = true)
"""
EMAIL, PHONE = "email_l = email_r", "phone_l = phone_r"
STREET, POSTAL_CODE = "levenshtein(street_l, street_r) <= 2", "postal_code_l = postal_code_r"
# Relatives share all of these. Compared one by one they count four times over, and whole households merge.
CONTACT = compare.CustomComparison(
    output_column_name="contact",
    comparison_levels=[
        level.CustomLevel(f"{EMAIL} or {PHONE}"),
        level.CustomLevel(f"{STREET} and {POSTAL_CODE}"),
        level.CustomLevel(f"{STREET} or {POSTAL_CODE} or levenshtein(email_l, email_r) <= 2"),
        level.ElseLevel(),
    ],
)
FIRST_NAME = compare.CustomComparison(
    output_column_name="first_name",
    comparison_levels=[
        level.NullLevel("first_name"),
        level.ExactMatchLevel("first_name", term_frequency_adjustments=True),
        level.JaroWinklerLevel("first_name", 0.88),
        level.ColumnsReversedLevel("first_name", "last_name"),
        level.CustomLevel("left(first_name_l, 1) = left(first_name_r, 1)"),
        level.ElseLevel(),
    ],
)
SETTINGS = SettingsCreator(
    link_type="dedupe_only",
    comparisons=[
        FIRST_NAME,
        compare.JaroWinklerAtThresholds("last_name", 0.88).configure(term_frequency_adjustments=True),
        compare.LevenshteinAtThresholds("birth_date", [1, 2]),
        compare.ExactMatch("gender"),
        compare.ExactMatch("suffix"),
        CONTACT,
    ],
    blocking_rules_to_generate_predictions=[
        block_on("email"),
        block_on("phone"),
        block_on("last_name", "birth_date"),
        block_on("first_name", "birth_date"),
        block_on("postal_code", "birth_date"),
        block_on("street", "postal_code"),
        block_on("street", "last_name"),
        block_on("first_name", "last_name", "postal_code"),
    ],
    retain_matching_columns=False,
)
SCORING = """
    with rows as (select cluster_id, entity from {clusters} join read_csv(?) on id = unique_id)
    select (select sum(n * (n - 1)) from (select count(*) as n from rows group by cluster_id, entity)),
        (select sum(n * (n - 1)) from (select count(*) as n from rows group by cluster_id)),
        (select sum(n * (n - 1)) from (select count(*) as n from rows group by entity))
"""


def run(path: Path) -> dict[str, float]:
    database = DuckDBAPI()
    database.duckdb_con.execute(f"create table people as {CLEANING}", [str(path)])
    started = time.perf_counter()
    linker = Linker(database.register("people"), SETTINGS, log_level="ERROR")
    sure = [
        block_on("first_name", "last_name", "birth_date"),
        block_on("first_name", "email"),
        block_on("first_name", "phone"),
    ]
    linker.training.estimate_probability_two_random_records_match(sure, recall=0.75)
    linker.training.estimate_u_using_random_sampling(max_pairs=1e6, seed=1)
    # Blocks that hold few relatives, so that a match is learnt as one person and not as one household.
    for block in (
        block_on("first_name", "birth_date"),
        block_on("first_name", "phone"),
        block_on("birth_date", "phone"),
    ):
        linker.training.estimate_parameters_using_expectation_maximisation(
            block, estimate_without_term_frequencies=True
        )
    pairs = linker.inference.predict(threshold_match_probability=min(THRESHOLDS))
    linker.clustering.cluster_pairwise_predictions_at_threshold(pairs, USUAL_THRESHOLD)
    seconds = time.perf_counter() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)

    def f1(threshold: float) -> float:
        clusters = linker.clustering.cluster_pairwise_predictions_at_threshold(pairs, threshold).physical_name
        right, found, true = database.duckdb_con.execute(SCORING.format(clusters=clusters), [str(path)]).fetchall()[0]
        return 2 * right / (found + true)

    scores = {threshold: f1(threshold) for threshold in THRESHOLDS}
    return {"seconds": seconds, "peak_bytes": peak, "f1": scores[USUAL_THRESHOLD], "best_f1": max(scores.values())}


if __name__ == "__main__":
    print(json.dumps(run(Path(sys.argv[1]))))
