"""Every run, ablation and search."""

from components.history import listing, runs
from components.shared import reports, session
from schemalab.improve.reports import Report

storage = session.storage()
entries = storage.history.entries()

listing.undo_delete()
if not entries:
    session.next_step("No runs yet. Compare your variants, and the run is kept here.", "compare")
else:
    entry = listing.pick(entries)
    if entry.kind == "run":
        runs.draw(entry, [other for other in entries if other.kind == "run" and other is not entry])
    elif report := session.remember("history-report", entry, lambda: Report.load(storage, entry.id)):
        with listing.title_row(entry):
            listing.delete_button(entry)
        reports.draw(report)
listing.deleted()
