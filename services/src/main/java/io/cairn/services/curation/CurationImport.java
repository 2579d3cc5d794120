package io.cairn.services.curation;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.curation.Revision;
import io.cairn.catalog.curation.WrittenText;
import io.cairn.catalog.model.Asset;
import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.Curation;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.Fqn;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes people's descriptions, owners and tags say what a sheet says, for all rows or for none. */
public final class CurationImport {
    private static final int MOST_PROBLEMS = 1_000;

    /** Why a row cannot be imported. */
    public record Problem(int line, String message) {}

    /** With any problem, nothing was stored. */
    public record Outcome(int changed, int unchanged, List<Problem> problems) {}

    private final Catalog catalog;
    private final Sheet sheet;
    private final Map<Fqn, Asset> known = new HashMap<>();
    private final Map<Long, Sheet.Row> rowOf = new HashMap<>();
    private final List<Problem> problems = new ArrayList<>();

    private CurationImport(Catalog catalog, Sheet sheet) {
        this.catalog = catalog;
        this.sheet = sheet;
    }

    public static Outcome run(Catalog catalog, String csv, boolean dryRun) {
        return new CurationImport(catalog, Sheet.parse(csv)).run(dryRun);
    }

    private Outcome run(boolean dryRun) {
        Map<Asset, Sheet.Row> rows = new LinkedHashMap<>();
        sheet.rows().forEach(row -> noting(row, () -> rows.put(assetOf(row), row)));
        Map<Long, Curation> stored = catalog.curations().of(rowOf.keySet());
        List<Revision> revisions = new ArrayList<>();
        rows.forEach((asset, row) ->
                noting(row, () -> revisions.add(revision(row, asset, stored.getOrDefault(asset.id(), Curation.NONE)))));

        List<Revision> changes =
                revisions.stream().filter(Revision::changesAnything).toList();
        if (problems.isEmpty() && !dryRun) {
            catalog.curations().revise(changes);
        }
        return new Outcome(
                changes.size(),
                revisions.size() - changes.size(),
                problems.stream()
                        .sorted(Comparator.comparingInt(Problem::line))
                        .limit(MOST_PROBLEMS)
                        .toList());
    }

    private void noting(Sheet.Row row, Runnable step) {
        try {
            step.run();
        } catch (CairnException e) {
            if (e.code() == ErrorCode.STORE_FAILED) {
                throw e;
            }
            problems.add(new Problem(row.line(), String.valueOf(e.getMessage())));
        }
    }

    private Asset assetOf(Sheet.Row row) {
        Fqn fqn = Fqn.parse(sheet.cell(row, "fqn").orElseThrow().strip());
        Asset asset = known.containsKey(fqn) ? known.get(fqn) : lookUp(fqn);
        Sheet.Row earlier = rowOf.putIfAbsent(asset.id(), row);
        if (earlier != null) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT, fqn + " is also on line " + earlier.line() + ". Keep one of the rows.");
        }
        return asset;
    }

    /** Reads the dataset's other columns along with it, since their rows tend to follow. */
    private Asset lookUp(Fqn fqn) {
        Asset asset = catalog.assets().get(fqn);
        long datasetId = asset instanceof Column column ? column.datasetId() : asset.id();
        catalog.columns()
                .ofDatasets(List.of(datasetId))
                .getOrDefault(datasetId, List.of())
                .forEach(column -> known.put(column.fqn(), column));
        return asset;
    }

    private Revision revision(Sheet.Row row, Asset asset, Curation before) {
        Revision revision = new Revision(
                asset,
                before,
                description(row, before.description()),
                sheet.cell(row, "owners")
                        .map(cell -> NameList.parse("owner", cell))
                        .orElse(Set.copyOf(before.owners())),
                sheet.cell(row, "tags").map(cell -> NameList.parse("tag", cell)).orElse(before.personTags()));
        String version = sheet.cell(row, "version").orElse("").strip();
        if (revision.changesAnything() && !version.isEmpty() && !version.equals(Long.toString(before.version()))) {
            throw new CairnException(
                    ErrorCode.CONFLICT,
                    asset.fqn() + " was edited since this file was exported. Remove the row to keep that edit,"
                            + " or empty its 'version' to overwrite it.");
        }
        return revision;
    }

    /** Line endings do not survive a spreadsheet, so they alone are no change. */
    private @Nullable String description(Sheet.Row row, @Nullable String stored) {
        String text = sheet.cell(row, "description").orElse(null);
        if (text == null || text.equals(Objects.toString(stored, "").replaceAll("\r\n?", "\n"))) {
            return stored;
        }
        WrittenText.checkProse("description", text);
        return text.isBlank() ? null : text;
    }
}
