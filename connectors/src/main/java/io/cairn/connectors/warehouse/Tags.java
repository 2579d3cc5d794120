package io.cairn.connectors.warehouse;

import io.cairn.connectors.spi.SourceTag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tags in one database, by the path of the container or dataset that has them or whose columns do. */
public final class Tags {
    private static final Set<String> NO = Set.of("false", "no", "none", "0");
    private static final Set<String> YES = Set.of("", "true", "yes", "1");

    /** What the warehouses' own classifiers call the kinds that Cairn knows too. */
    private static final Map<String, String> KINDS = Map.ofEntries(
            Map.entry("email_address", "email"),
            Map.entry("phone_number", "phone"),
            Map.entry("name", "person_name"),
            Map.entry("street_address", "address"),
            Map.entry("postal_code", "address"),
            Map.entry("date_of_birth", "birth_date"),
            Map.entry("national_identifier", "national_id"),
            Map.entry("us_ssn", "national_id"),
            Map.entry("us_passport", "passport"),
            Map.entry("payment_card", "credit_card"),
            Map.entry("iban_code", "bank_account"),
            Map.entry("us_bank_number", "bank_account"));

    private final Map<List<String>, List<SourceTag>> tags = new HashMap<>();

    /** Adds it as {@code name} or {@code name=value}. On a column, one called {@code pii} makes it sensitive. */
    public void add(List<String> path, @Nullable String column, String name, @Nullable String value) {
        String said = Objects.requireNonNullElse(value, "").strip();
        put(path, new SourceTag(column, said.isEmpty() ? name : name + "=" + said));
        String word = said.toLowerCase(Locale.ROOT);
        if (column != null && name.equalsIgnoreCase("pii") && !NO.contains(word)) {
            addSensitive(path, column, YES.contains(word) ? "other" : word);
        }
    }

    /** Adds the {@code pii} tag for a kind of data, as the warehouse names it. */
    public void addSensitive(List<String> path, String column, String kind) {
        String word = kind.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]+", "_");
        put(path, new SourceTag(column, "pii." + KINDS.getOrDefault(word, word)));
    }

    private void put(List<String> path, SourceTag tag) {
        tags.computeIfAbsent(path, unused -> new ArrayList<>()).add(tag);
    }

    List<SourceTag> of(List<String> path) {
        return tags.getOrDefault(path, List.of());
    }
}
