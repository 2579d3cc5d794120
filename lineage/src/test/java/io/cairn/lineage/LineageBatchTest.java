package io.cairn.lineage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class LineageBatchTest {
    @Test
    void answersInTheDocumentedForm() throws IOException {
        String request = """
                {"id": "q", "dialect": "postgres", "default_database": "dw", "default_schema": "s", "other": {"a": [1]}, \
                "schemas": {"DW.S.T": ["a", "b"]}, "sql": "INSERT INTO u SELECT sum(a + 1) AS n FROM t WHERE b > 0"}""";

        assertThat(Batches.answers(LineageBatch.create(), request)).isEqualTo(Batches.parse("""
                {"id": "q", "reads": ["DW.S.T"], "writes": ["dw.s.u"], \
                "columns": [{"to": "dw.s.u.n", "from": ["DW.S.T.a"], "role": "aggregate", "expression": "sum(a + 1)"}], \
                "indirect": [{"to": "dw.s.u", "filter": ["DW.S.T.b"], "join": [], "group": [], "sort": []}], \
                "ambiguous": [], "partial": false, "error": null}"""));
    }

    @Test
    void badLinesAreAnsweredAloneAndBlankOnesNotAtAll() throws IOException {
        String requests = "\uFEFF" + """
                {"id": 1, "sql": "SELECT a FROM t"}

                {"id": 2, "sql": "SELECT
                []
                {"id": 4, "dialect": "cobol", "sql": "SELECT 1"}
                {"id": 5}
                {"id": 6, "sql": "SELECT 1", "schemas": {"t": 3}}
                {"id": 7, "sql": "nonsense"}
                {"id": 8, "sql": "nonsense; SELECT a FROM t"}""".replace("\n", "\r\n");
        StringWriter output = new StringWriter();

        LineageBatch.Summary summary = LineageBatch.create().run(new StringReader(requests), output);

        assertThat(summary).isEqualTo(new LineageBatch.Summary(8, 1, 6));
        assertThat(Batches.parse(output.toString()))
                .map(answer ->
                        answer.get("id") + " " + answer.get("error").toString().split("\\.", -1)[0])
                .containsExactly(
                        "1 null",
                        "2 \"The line is not valid JSON",
                        "null \"The line is not a JSON object",
                        "4 \"Unknown dialect 'cobol'",
                        "5 \"The line has no \\\"sql\\\"",
                        "6 \"\\\"schemas\\\" must map each table's name to a list of column names\"",
                        "7 \"not a known kind of statement\"",
                        "8 null");
    }

    @Test
    void aLineOverTheLimitKeepsItsIdAndStopsNothing() throws IOException {
        String requests =
                "{\"id\": \"big\", \"sql\": \"" + "x".repeat(33_000_000) + "\"}\n{\"sql\": \"SELECT a FROM t\"}";

        List<JsonNode> answers = Batches.answers(LineageBatch.create(), requests);

        assertThat(answers.get(0).get("id").asString()).isEqualTo("big");
        assertThat(answers.get(0).get("error").asString()).startsWith("The line is longer than");
        assertThat(answers.get(1).get("reads").get(0).asString()).isEqualTo("t");
    }

    @Test
    void threadsAndTheCacheChangeNeitherAnswersNorOrder() throws IOException {
        String requests = IntStream.range(0, 5000)
                .mapToObj(index ->
                        "{\"id\": %d, \"default_schema\": \"s%d\", \"sql\": \"SELECT a + %1$d AS b FROM t%d\"}\n"
                                .formatted(index, index % 3, index % 50))
                .collect(Collectors.joining());

        assertThat(Batches.answers(LineageBatch.create().withThreads(4), requests))
                .hasSize(5000)
                .isEqualTo(Batches.answers(LineageBatch.create().withCache(false), requests));
    }

    @Test
    void writesTheAnswerForOneFile() throws IOException {
        StringWriter answer = new StringWriter();
        SqlSession session = SqlAnalyzer.create().openSession(Dialect.ANSI, Defaults.NONE, SchemaProvider.NONE);

        LineageBatch.writeAnswer("a.sql", session.analyze("SELECT x FROM a, b"), answer);

        assertThat(Batches.parse(answer.toString()).get(0).get("ambiguous").toString())
                .isEqualTo("[{\"name\":\"x\",\"candidates\":[\"a.x\",\"b.x\"]}]");
    }
}
