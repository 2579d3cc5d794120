package io.cairn.services.curation;

import io.cairn.catalog.curation.WrittenText;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Several names in one cell: separated by commas, and in double quotes where they hold one. */
final class NameList {
    private static final CSVFormat FORMAT =
            CSVFormat.DEFAULT.builder().setIgnoreSurroundingSpaces(true).get();

    private NameList() {}

    static String format(Collection<String> names) {
        return names.stream().sorted().map(name -> FORMAT.format(name)).collect(Collectors.joining(", "));
    }

    static Set<String> parse(String what, String cell) {
        try (CSVParser parser = CSVParser.parse(cell, FORMAT)) {
            return WrittenText.labels(
                    what,
                    parser.stream()
                            .flatMap(CSVRecord::stream)
                            .filter(name -> !name.isBlank())
                            .toList());
        } catch (IOException | UncheckedIOException e) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "A quote among the " + what + "s is not closed. Close or remove it.",
                    e);
        }
    }
}
