package io.cairn.lineage;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs batches in memory. */
final class Batches {
    private Batches() {}

    static List<JsonNode> answers(LineageBatch batch, String requests) throws IOException {
        StringWriter answers = new StringWriter();
        batch.run(new StringReader(requests), answers);
        return parse(answers.toString());
    }

    static List<JsonNode> parse(String lines) {
        return lines.lines().map(JsonMapper.shared()::readTree).toList();
    }
}
