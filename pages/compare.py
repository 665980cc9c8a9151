"""Run every case on every variant, and see whether the difference is real."""

from components.compare import run_form, running
from components.shared import jobs, results, session, show

experiment, summary = session.workspace().experiment, session.shown_summary()

if experiment.cases:
    run_form.draw()
jobs.show_error("compare")
if task := jobs.current("compare"):
    running.so_far(task.job.progress)
elif summary:
    results.warn_if_stale(summary.run)
    results.headline(summary)
    running.offer_to_finish(summary.run)
    results.details(summary)
elif experiment.cases:
    show.text("No results yet. Press Run.", "empty")
else:
    session.next_step("There are no cases to run yet. Type, import or draft some first.", "cases")
