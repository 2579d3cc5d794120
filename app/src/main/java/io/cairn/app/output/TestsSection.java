package io.cairn.app.output;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.imports.DataTest;
import io.cairn.catalog.imports.ProjectFacts;
import io.cairn.catalog.model.Dataset;
import java.util.List;
import java.util.Objects;

/** The tests that a project, such as a dbt one, has on a dataset. */
final class TestsSection implements AssetPage.Section {
    private final List<DataTest> tests;

    TestsSection(Catalog catalog, Dataset dataset) {
        tests = new ProjectFacts(catalog.database())
                .testsOf(List.of(dataset.id()))
                .getOrDefault(dataset.id(), List.of());
    }

    @Override
    public void print(Terminal terminal) {
        TextTable table = new TextTable();
        tests.forEach(test ->
                table.add(test.name(), Objects.toString(test.column(), ""), Objects.toString(test.outcome(), "")));
        table.printSection(terminal, "Tests");
    }

    @Override
    public void addTo(JsonObject json) {
        json.with(
                "tests",
                tests.stream()
                        .map(test -> new JsonObject()
                                .with("name", test.name())
                                .with("column", test.column())
                                .with("outcome", test.outcome()))
                        .toList());
    }
}
