package io.cairn.catalog.curation;

import static io.cairn.catalog.jooq.Tables.PROPAGATED_TAG;

import io.cairn.catalog.model.Tag;
import io.cairn.catalog.store.Batches;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jooq.DSLContext;
import org.jooq.Record;

/** Follows propagated tags back to where they start, with one query for each step. */
final class TagPaths {
    private final DSLContext sql;
    private final Map<ColumnTag, Long> previous = new HashMap<>();

    TagPaths(DSLContext sql) {
        this.sql = sql;
    }

    Map<Tag.Inheritance, List<Long>> of(Collection<Tag.Inheritance> inheritances) {
        Set<Long> asked = new HashSet<>();
        Collection<Tag.Inheritance> steps = inheritances;
        while (!steps.isEmpty()) {
            steps = stepsInto(steps.stream()
                    .filter(step -> step.previousId() != step.rootId())
                    .map(Tag.Inheritance::previousId)
                    .filter(asked::add)
                    .toList());
        }
        return inheritances.stream().distinct().collect(Collectors.toMap(last -> last, this::path));
    }

    private List<Tag.Inheritance> stepsInto(List<Long> columnIds) {
        List<Tag.Inheritance> steps = new ArrayList<>();
        for (List<Long> batch : Batches.of(columnIds)) {
            for (Record row : sql.selectFrom(PROPAGATED_TAG).where(PROPAGATED_TAG.COLUMN_ID.in(batch))) {
                Tag.Inheritance step = Propagation.toInheritance(row);
                previous.put(new ColumnTag(row.get(PROPAGATED_TAG.COLUMN_ID), step.tag()), step.previousId());
                steps.add(step);
            }
        }
        return steps;
    }

    /** Tags may change between two queries, so the steps that were read may break off or go round. */
    private List<Long> path(Tag.Inheritance last) {
        Set<Long> backwards = new LinkedHashSet<>();
        Long columnId = last.previousId();
        while (columnId != null && backwards.add(columnId) && columnId != last.rootId()) {
            columnId = previous.get(new ColumnTag(columnId, last.tag()));
        }
        List<Long> path = new ArrayList<>(backwards);
        Collections.reverse(path);
        return path;
    }
}
