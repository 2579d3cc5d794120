package io.cairn.crawler.lineage;

import io.cairn.core.NameCase;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** What the temporary tables of one connection hold, in terms of lasting tables. */
final class TemporaryTables {
    private static final int MOST_TABLES = 1_000;
    private static final int MOST_FLOWS = 200;

    private final Map<List<String>, Set<Flow>> contents = new LinkedHashMap<>();
    private final NameCase nameCase;

    TemporaryTables(NameCase nameCase) {
        this.nameCase = nameCase;
    }

    /** The flow with every temporary table that it reads replaced by what filled it. */
    Flow seeThrough(Flow flow) {
        Set<List<String>> read = new LinkedHashSet<>(flow.sources());
        read.add(flow.target());
        Flow direct = flow;
        for (List<String> table : read) {
            if (StatementFlows.isTemporary(table) && (flow.sources().contains(table) || readsOwnColumns(flow))) {
                direct = new Bypass(table, contents.getOrDefault(table, Set.of()), nameCase).of(direct);
            }
        }
        return direct;
    }

    private static boolean readsOwnColumns(Flow flow) {
        return flow.columns().stream().anyMatch(edge -> edge.from().dataset().equals(flow.target()))
                || flow.indirect().stream()
                        .anyMatch(edge -> edge.from().dataset().equals(flow.target()));
    }

    /** @param replacing whether what the table held before is gone */
    void fill(Flow flow, boolean replacing) {
        Set<Flow> flows = contents.computeIfAbsent(flow.target(), table -> new LinkedHashSet<>());
        if (replacing) {
            flows.clear();
        }
        if (flows.size() < MOST_FLOWS) {
            flows.add(flow);
        }
        if (contents.size() > MOST_TABLES) {
            contents.remove(contents.keySet().iterator().next());
        }
    }

    /** Removes and returns what a table holds. */
    List<Flow> take(List<String> table) {
        return List.copyOf(Objects.requireNonNullElse(contents.remove(table), Set.<Flow>of()));
    }
}
