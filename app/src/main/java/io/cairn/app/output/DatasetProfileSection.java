package io.cairn.app.output;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.ColumnProfile;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.model.DatasetProfile;
import io.cairn.core.Fqn;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A dataset's current profile, with a line for each column, and how its number of rows has moved. */
final class DatasetProfileSection implements AssetPage.Section {
    private static final int WIDEST_VALUE = 26;
    private static final int TREND_LENGTH = 8;

    private final List<DatasetProfile> history;
    private final Map<Column, ColumnProfile> profiles = new LinkedHashMap<>();

    DatasetProfileSection(Catalog catalog, Dataset dataset) {
        List<Long> id = List.of(dataset.id());
        history = catalog.profiles().datasetHistory(id).getOrDefault(dataset.id(), List.of());
        if (!history.isEmpty()) {
            List<Column> columns = catalog.columns().ofDatasets(id).getOrDefault(dataset.id(), List.of());
            Map<Long, ColumnProfile> byId = catalog.profiles()
                    .ofColumns(columns.stream().map(Column::id).toList());
            columns.forEach(column -> profiles.compute(column, (unused, none) -> byId.get(column.id())));
        }
    }

    @Override
    public void print(Terminal terminal) {
        if (history.isEmpty()) {
            return;
        }
        TextTable table = new TextTable();
        table.add("", "nulls", "distinct", "min", "max", "mean");
        profiles.forEach((column, profile) -> table.add(
                Fqn.format(column.path()),
                ProfileText.share(profile.nullCount(), profile.dataset()),
                ProfileText.count(profile.distinctCount()),
                ProfileText.value(profile.figures().min(), WIDEST_VALUE),
                ProfileText.value(profile.figures().max(), WIDEST_VALUE),
                Words.excerpt(ProfileText.rounded(profile.figures().mean()), WIDEST_VALUE),
                ProfileText.gap(profile)));
        table.printSection(terminal, ProfileText.heading(history.get(0)));
        if (history.stream().map(DatasetProfile::rowCount).distinct().count() > 1) {
            terminal.line("  Rows before, the latest first: "
                    + history.stream()
                            .skip(1)
                            .limit(TREND_LENGTH)
                            .map(profile -> Words.number(profile.rowCount()))
                            .collect(Collectors.joining("; ")));
        }
    }

    @Override
    public void addTo(JsonObject json) {
        List<JsonObject> columns = new ArrayList<>();
        profiles.forEach((column, profile) ->
                columns.add(ProfileJson.addTo(new JsonObject().with("name", column.name()), profile)));
        json.with(
                        "profile",
                        history.isEmpty()
                                ? null
                                : ProfileJson.of(history.get(0)).with("columns", columns))
                .with("profileHistory", history.stream().map(ProfileJson::of).toList());
    }
}
