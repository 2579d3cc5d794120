package io.cairn.lineage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import tools.jackson.databind.JsonNode;

/** Scores the engine on public cases: other projects' tests, TPC queries and Spider 2.0. */
@EnabledIfEnvironmentVariable(named = "CAIRN_REFERENCE_DATA", matches = ".+")
class ReferenceCasesTest {
    @Test
    void tablesAndColumnsAreExactInNinetyNinePercent() throws IOException {
        List<Answered> cases = answered("cases.jsonl");

        assertShare(
                cases.stream()
                        .filter(one ->
                                one.expected().has("reads") || one.expected().has("writes")),
                Answered::hasExactTables,
                99);
        assertShare(cases.stream().filter(one -> one.expected().has("columns")), Answered::hasExactColumns, 99);
    }

    @Test
    void allOfSpiderAndNinetyFivePercentOverallAreAnsweredInFull() throws IOException {
        List<Answered> cases = answered("coverage.jsonl");

        assertShare(
                cases.stream()
                        .filter(one -> one.request().get("source").asString().startsWith("spider2")),
                Answered::isFull,
                100);
        assertShare(cases.stream(), Answered::isFull, 95);
    }

    private static void assertShare(Stream<Answered> cases, Predicate<Answered> passes, int percent) {
        List<Answered> all = cases.toList();
        assertThat(all).isNotEmpty();
        assertThat(all.stream()
                        .filter(passes.negate())
                        .map(one -> one.request().get("id").asString()))
                .hasSizeLessThanOrEqualTo(all.size() * (100 - percent) / 100);
    }

    private static List<Answered> answered(String file) throws IOException {
        String text = Files.readString(Path.of(System.getenv("CAIRN_REFERENCE_DATA"), "lineage", file));
        List<JsonNode> requests = Batches.parse(text);
        List<JsonNode> answers = Batches.answers(LineageBatch.create(), text);
        return IntStream.range(0, requests.size())
                .mapToObj(index -> new Answered(requests.get(index), answers.get(index)))
                .toList();
    }

    private record Answered(JsonNode request, JsonNode answer) {
        JsonNode expected() {
            return request.get("expect");
        }

        boolean isFull() {
            return answer.get("error").isNull() && !answer.get("partial").asBoolean();
        }

        boolean hasExactTables() {
            return answer.get("error").isNull()
                    && Stream.of("reads", "writes")
                            .filter(expected()::has)
                            .allMatch(side -> names(expected().get(side)).equals(names(answer.get(side))));
        }

        /** A column that the SQL does not name may have any name, so it is matched by its sources. */
        boolean hasExactColumns() {
            Map<String, Set<String>> named = sourcesByTarget(expected().get("columns"), false);
            Map<String, Set<String>> actual = sourcesByTarget(answer.get("columns"), false);
            boolean namedMatch =
                    named.entrySet().stream().allMatch(column -> actual.remove(column.getKey(), column.getValue()));
            List<Set<String>> left = new ArrayList<>(actual.values());
            boolean unnamedMatch = sourcesByTarget(expected().get("columns"), true).values().stream()
                    .allMatch(left::remove);
            return answer.get("error").isNull() && namedMatch && unnamedMatch && left.isEmpty();
        }

        private static Map<String, Set<String>> sourcesByTarget(JsonNode columns, boolean unnamed) {
            Map<String, Set<String>> sources = new HashMap<>();
            for (JsonNode column : columns) {
                if (column.path("unnamed").asBoolean(false) == unnamed
                        && !column.get("from").isEmpty()) {
                    sources.computeIfAbsent(name(column.get("to")), unused -> new HashSet<>())
                            .addAll(names(column.get("from")));
                }
            }
            return sources;
        }

        private static Set<String> names(JsonNode list) {
            return list.valueStream().map(Answered::name).collect(Collectors.toSet());
        }

        private static String name(JsonNode name) {
            return name.asString().replaceAll("[\"`\\[\\]]", "").toLowerCase(Locale.ROOT);
        }
    }
}
