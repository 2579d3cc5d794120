package io.cairn.app.output;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.model.Asset;
import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.Container;
import io.cairn.catalog.model.Curation;
import io.cairn.catalog.model.Dataset;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** All about one asset: what every asset has, then the sections of its kind. */
public final class AssetPage implements Printable {
    /** A part of the page. */
    interface Section {
        void print(Terminal terminal);

        void addTo(JsonObject json);
    }

    private final Asset asset;
    private final Curation curation;
    private final List<Section> sections;

    private AssetPage(Asset asset, Curation curation, List<Section> sections) {
        this.asset = asset;
        this.curation = curation;
        this.sections = sections;
    }

    public static AssetPage of(Catalog catalog, Asset asset) {
        return new AssetPage(asset, catalog.curations().of(asset.id()), sectionsOf(catalog, asset));
    }

    private static List<Section> sectionsOf(Catalog catalog, Asset asset) {
        if (asset instanceof Dataset dataset) {
            return List.of(
                    new DatasetSection(catalog, dataset),
                    new ColumnsSection(catalog, dataset),
                    new TagEvidenceSection(catalog, dataset),
                    new DatasetProfileSection(catalog, dataset),
                    new UsageSection(catalog, dataset),
                    new LoadsSection(catalog, dataset),
                    new TestsSection(catalog, dataset),
                    new DatasetLineageSection(catalog, dataset));
        }
        if (asset instanceof Column column) {
            return List.of(
                    new ColumnSection(catalog, column),
                    new TagEvidenceSection(catalog, column),
                    new ColumnProfileSection(catalog, column),
                    new UsageSection(catalog, column));
        }
        return List.of(new ContentsSection(catalog, (Container) asset), new HistorySection(catalog, (Container) asset));
    }

    static JsonObject identity(Asset asset) {
        return new JsonObject()
                .with("id", Long.toString(asset.id()))
                .with("fqn", asset.fqn())
                .with("name", asset.name())
                .with("kind", Words.kindOf(asset).toUpperCase(Locale.ROOT).replace(' ', '_'));
    }

    static JsonObject described(Asset asset, Curation curation) {
        return identity(asset)
                .with("description", curation.descriptionOr(asset.comment()))
                .with(
                        "tags",
                        curation.tags().stream()
                                .map(tag -> new JsonObject()
                                        .with("name", tag.name())
                                        .with("origin", tag.origin()))
                                .toList());
    }

    static void printFact(Terminal terminal, String label, @Nullable String value) {
        if (value != null && !value.isEmpty()) {
            terminal.line(label + ": " + Terminal.oneLine(value));
        }
    }

    @Override
    public void print(Terminal terminal) {
        terminal.line(Terminal.oneLine(asset.fqn().toString()) + " (" + Words.kindOf(asset)
                + (asset.retired() ? ", retired " + asset.retiredAt() : "") + ")");
        String description = curation.descriptionOr(asset.comment());
        if (description != null) {
            terminal.line(description.strip());
        }
        printFact(terminal, "Owners", String.join(", ", curation.ownersOr(asset.owner())));
        printFact(terminal, "Tags", String.join(", ", curation.tagNames()));
        sections.forEach(section -> section.print(terminal));
    }

    @Override
    public Object toJson() {
        JsonObject json = described(asset, curation)
                .with("path", asset.fqn().parts())
                .with("owners", curation.ownersOr(asset.owner()))
                .with("retired", asset.retired())
                .with("version", curation.version());
        sections.forEach(section -> section.addTo(json));
        return json;
    }
}
