package io.cairn.app.output;

import io.cairn.services.dbt.DbtImport;

/** What an import took in, and what it could not. */
public record ImportReport(DbtImport.Summary summary) implements Printable {
    private static final int MOST_PRINTED = 20;

    @Override
    public void print(Terminal terminal) {
        terminal.line(Terminal.oneLine("Imported " + summary.project() + " into " + summary.source() + ": "
                + Words.count(summary.datasets(), "dataset") + ", " + Words.count(summary.columnEdges(), "column edge")
                + ", "
                + Words.count(summary.tests(), "test") + ", " + Words.count(summary.exposures(), "exposure") + "."));
        summary.gaps().stream().limit(MOST_PRINTED).forEach(gap -> terminal.line("  " + Terminal.oneLine(gap)));
        if (summary.gaps().size() > MOST_PRINTED) {
            terminal.line("  and " + (summary.gaps().size() - MOST_PRINTED) + " more, which --json lists");
        }
    }

    @Override
    public Object toJson() {
        return new JsonObject()
                .with("project", summary.project())
                .with("source", summary.source())
                .with("datasets", summary.datasets())
                .with("columnEdges", summary.columnEdges())
                .with("tests", summary.tests())
                .with("exposures", summary.exposures())
                .with("gaps", summary.gaps());
    }
}
