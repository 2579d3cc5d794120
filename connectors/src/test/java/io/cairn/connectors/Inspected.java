package io.cairn.connectors;

import io.cairn.connectors.contents.SummarizedContents;
import io.cairn.connectors.contents.SummarizedContents.Summary;
import io.cairn.connectors.spi.Session;
import io.cairn.core.Address;
import io.cairn.core.schema.DatasetDefinition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** What a deep crawl would learn of one dataset that keeps its own statistics. */
public record Inspected(DatasetDefinition dataset, Summary summary, List<List<String>> sample) {
    private static final Duration LIMIT = Duration.ofMinutes(1);

    public static Inspected of(String text, String name) {
        Address address = Address.parse(text);
        DatasetDefinition dataset = RecordedInventory.of(text).dataset(name);
        try (Session session = Connectors.builtIn().forAddress(address).open(address)) {
            SummarizedContents contents =
                    (SummarizedContents) session.contents(dataset).orElseThrow();
            List<List<String>> sample = new ArrayList<>();
            contents.sample(100, LIMIT, sample::add);
            return new Inspected(dataset, contents.summary(LIMIT), sample);
        }
    }
}
