package io.cairn.connectors.logfiles;

import io.cairn.connectors.history.HistoryLimits;
import io.cairn.connectors.history.HistorySink;
import io.cairn.connectors.history.LoggedStatement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads logs again and again, as crawls would, keeping the positions between readings. */
final class RecordedHistory implements HistorySink {
    final List<LoggedStatement> statements = new ArrayList<>();
    final List<String> remarks = new ArrayList<>();
    final List<Map<String, String>> checkpoints = new ArrayList<>();
    final Map<String, String> positions = new HashMap<>();
    boolean eager;

    /** The new statements, with {@code !} before those that failed. */
    List<String> read(Path glob) {
        statements.clear();
        remarks.clear();
        LogFiles.matching(glob.toString()).read(HistoryLimits.NONE.requestAfter(Map.copyOf(positions)), this);
        return statements.stream()
                .map(statement -> (statement.failed() ? "!" : "") + statement.sql())
                .toList();
    }

    @Override
    public void statement(LoggedStatement statement) {
        statements.add(statement);
    }

    @Override
    public void totals(List<LoggedStatement> totals) {
        statements.addAll(totals);
    }

    @Override
    public void disconnected(String witness, String session) {
        remarks.add("disconnected " + session);
    }

    @Override
    public void malformed(String reason, String place) {
        remarks.add(Path.of(place).getFileName() + " " + reason);
    }

    @Override
    public void failed(String reason, String place) {
        malformed("failed: " + reason, place);
    }

    @Override
    public void notice(String reason, String place, long times) {
        malformed(reason, place);
    }

    @Override
    public boolean wantsPosition() {
        return eager;
    }

    @Override
    public void reached(String stream, String position) {
        positions.put(stream, position);
    }

    @Override
    public void checkpoint() {
        checkpoints.add(Map.copyOf(positions));
    }
}
