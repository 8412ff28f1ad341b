"""The function that each kind of job calls. They go by name, so that none is imported here."""

FUNCTIONS = {
    "download": "mirrorlab.stages.sample.download",
    "sample": "mirrorlab.stages.sample.sample",
    "classify": "mirrorlab.stages.classify.classify",
    "score": "mirrorlab.stages.score.score",
    "pool": "mirrorlab.stages.pool.pool",
    "export": "mirrorlab.stages.export.export",
    "statistics": "mirrorlab.stages.statistics.statistics",
    "tables": "mirrorlab.stages.tables.write_tables",
    "figure": "mirrorlab.stages.figure.draw_figure",
    "report": "mirrorlab.stages.report.write_report",
    "spend": "mirrorlab.costing.spend.write_spend",
    "usage": "mirrorlab.stages.usage.write_usage",
    "profile": "mirrorlab.stages.profile.write_profile",
    "browser": "mirrorlab.stages.browser.write_browser",
    "names": "mirrorlab.stages.names.write_names",
    "paper": "mirrorlab.stages.paper.write_paper",
    "plan": "mirrorlab.costing.plan.write_plan",
    "archive": "mirrorlab.archive.build.write_archive",
    "anonymous-paper": "mirrorlab.submission.anonymous.write_paper",
    "anonymous-archive": "mirrorlab.submission.anonymous.write_archive",
}
