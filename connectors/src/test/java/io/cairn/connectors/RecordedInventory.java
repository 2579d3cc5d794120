package io.cairn.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.cairn.connectors.jdbc.Listing;
import io.cairn.connectors.spi.Connector;
import io.cairn.connectors.spi.InventorySink;
import io.cairn.connectors.spi.Scope;
import io.cairn.connectors.spi.Session;
import io.cairn.core.Address;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.ContainerDefinition;
import io.cairn.core.schema.DatasetDefinition;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A sink that keeps what it is told, and checks that it is told in the order the SPI promises. */
public class RecordedInventory implements InventorySink {
    public final Map<List<String>, ContainerDefinition> containers = new LinkedHashMap<>();
    public final Map<List<String>, DatasetDefinition> datasets = new LinkedHashMap<>();
    public final Set<List<String>> listed = new LinkedHashSet<>();
    public final Map<List<String>, String> skipped = new LinkedHashMap<>();
    public final Map<List<String>, CairnException> failed = new LinkedHashMap<>();

    public final Map<List<String>, String> notices = new LinkedHashMap<>();

    public static RecordedInventory of(String address) {
        return new RecordedInventory().read(address, Scope.all());
    }

    public RecordedInventory read(String text, Scope scope) {
        Address address = Address.parse(text);
        Connector connector = Connectors.builtIn().forAddress(address);
        try (Session session = connector.open(address)) {
            session.readInventory(scope.within(connector.locate(address)), this);
        }
        return this;
    }

    /** Checks that opening the address fails with this code, in one line that has these words. */
    public static CairnException assertRefused(String text, ErrorCode code, String... words) {
        Address address = Address.parse(text);
        CairnException refusal = assertThrows(
                CairnException.class,
                () -> Connectors.builtIn().forAddress(address).open(address).close());
        assertThat(refusal.getMessage()).contains(words).hasLineCount(1);
        assertThat(refusal.code()).isEqualTo(code);
        address.password()
                .ifPresent(password -> assertThat(refusal.getMessage()).doesNotContain(password));
        return refusal;
    }

    /** The only dataset of this name. */
    public DatasetDefinition dataset(String name) {
        List<DatasetDefinition> named = datasets.values().stream()
                .filter(dataset -> dataset.name().equals(name))
                .toList();
        assertThat(named)
                .as("datasets named %s among %s", name, datasets.keySet())
                .hasSize(1);
        return named.get(0);
    }

    @Override
    public void dataset(DatasetDefinition dataset) {
        requireKnown(dataset.containerPath());
        assertThat(listed.contains(dataset.containerPath()))
                .as("listing already ended")
                .isFalse();
        assertThat(datasets.put(dataset.path(), dataset)).as("reported before").isNull();
    }

    public List<String> names() {
        return datasets.values().stream().map(DatasetDefinition::name).toList();
    }

    @Override
    public void containers(List<String> parent, List<ContainerDefinition> children) {
        requireKnown(parent);
        children.forEach(child -> containers.put(Listing.child(parent, child.name()), child));
    }

    @Override
    public void datasetsListed(List<String> container) {
        requireKnown(container);
        listed.add(container);
    }

    @Override
    public void skipped(List<String> path, String reason) {
        skipped.put(path, reason);
    }

    @Override
    public void failed(List<String> path, CairnException cause) {
        failed.put(path, cause);
    }

    @Override
    public void notice(List<String> path, String remark) {
        notices.put(path, remark);
    }

    private void requireKnown(List<String> container) {
        assertThat(container.isEmpty() || containers.containsKey(container))
                .as("%s was announced", container)
                .isTrue();
    }
}
