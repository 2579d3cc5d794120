package io.cairn.app.output;

import io.cairn.catalog.model.ColumnProfile;
import io.cairn.catalog.model.DatasetProfile;
import io.cairn.catalog.model.Figures;

/** Profiles as JSON, with the keys that GraphQL has. */
final class ProfileJson {
    private ProfileJson() {}

    static JsonObject of(DatasetProfile profile) {
        return new JsonObject()
                .with("profiledAt", profile.profiledAt())
                .with("rowCount", profile.rowCount())
                .with("rowCountExact", profile.rowCountExact())
                .with("estimated", profile.estimated())
                .with("sampledRows", profile.sampledRows());
    }

    static JsonObject addTo(JsonObject json, ColumnProfile profile) {
        Figures figures = profile.figures();
        Figures.Lengths lengths = figures.lengths();
        return json.with("nullCount", profile.nullCount())
                .with("distinctCount", profile.distinctCount())
                .with("withheld", profile.withheld())
                .with("problem", profile.problem())
                .with("min", figures.min())
                .with("max", figures.max())
                .with("mean", figures.mean())
                .with("deviation", figures.deviation())
                .with("unmeasuredCount", figures.unmeasuredCount())
                .with("lengths", lengths == null ? null : of(lengths))
                .with(
                        "quantiles",
                        figures.quantiles().stream().map(ProfileJson::of).toList())
                .with(
                        "histogram",
                        figures.histogram().stream().map(ProfileJson::of).toList())
                .with(
                        "frequentValues",
                        figures.frequentValues().stream().map(ProfileJson::of).toList());
    }

    private static JsonObject of(Figures.Lengths lengths) {
        return new JsonObject()
                .with("min", lengths.min())
                .with("max", lengths.max())
                .with("mean", lengths.mean());
    }

    private static JsonObject of(Figures.Quantile quantile) {
        return new JsonObject().with("percent", quantile.percent()).with("value", quantile.value());
    }

    private static JsonObject of(Figures.Bucket bucket) {
        return new JsonObject()
                .with("from", bucket.from())
                .with("to", bucket.to())
                .with("count", bucket.count());
    }

    private static JsonObject of(Figures.FrequentValue frequent) {
        return new JsonObject().with("value", frequent.value()).with("count", frequent.count());
    }
}
