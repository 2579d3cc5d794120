package io.cairn.connectors.spi;

import io.cairn.core.CairnException;
import io.cairn.core.schema.ContainerDefinition;
import io.cairn.core.schema.DatasetDefinition;
import java.util.List;

/** Takes a source's inventory, parents before children. Paths start below the source; the source's own is empty. */
public interface InventorySink {
    /**
     * Every database or schema directly under a parent, those out of scope too, system ones apart. One that is
     * missing from this list counts as gone.
     */
    void containers(List<String> parent, List<ContainerDefinition> children);

    /** One dataset in scope. */
    void dataset(DatasetDefinition dataset);

    /** Every dataset in scope directly in this container has been reported. One that was not counts as gone. */
    void datasetsListed(List<String> container);

    /**
     * Something was left out on purpose; nothing at or under the path is retired.
     *
     * @param reason a phrase that is the same for all things left out for it, such as {@link Scope#FILTERED}
     */
    void skipped(List<String> path, String reason);

    /** Something exists but could not be read; nothing at or under the path is retired, and the run is partial. */
    void failed(List<String> path, CairnException cause);

    /** All of the source's tags on a container or dataset that was reported, and on its columns. Without this call the stored ones stay. */
    default void tags(List<String> path, List<SourceTag> tags) {}

    /** Some detail of what lies at the path could not be seen. The remark names the cure, and is the same for all that share it. */
    default void notice(List<String> path, String remark) {}
}
