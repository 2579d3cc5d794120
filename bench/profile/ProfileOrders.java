import io.cairn.connectors.postgresql.PostgresConnector;
import io.cairn.connectors.spi.InventorySink;
import io.cairn.connectors.spi.Scope;
import io.cairn.connectors.spi.Session;
import io.cairn.core.Address;
import io.cairn.core.CairnException;
import io.cairn.core.schema.ContainerDefinition;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.profiler.statistics.ColumnProfile;
import io.cairn.profiler.statistics.ProfileOptions;
import io.cairn.profiler.statistics.TableProfile;
import io.cairn.profiler.statistics.TableProfiler;
import java.util.ArrayList;
import java.util.List;

/** Profiles every column of a database's one table with the default options, and prints the figures. */
public final class ProfileOrders implements InventorySink {
    private final List<DatasetDefinition> datasets = new ArrayList<>();

    public static void main(String[] arguments) {
        try (Session session = new PostgresConnector().open(Address.parse(arguments[0]))) {
            ProfileOrders inventory = new ProfileOrders();
            session.readInventory(Scope.all(), inventory);
            TableProfile profile = TableProfiler.of(session, inventory.datasets.get(0), ProfileOptions.DEFAULTS)
                    .orElseThrow()
                    .profile(column -> false);
            if (!profile.failures().isEmpty()) {
                throw new IllegalStateException(profile.failures().toString());
            }
            for (ColumnProfile column : profile.columns()) {
                print(column, "nulls", column.nulls());
                print(column, "distinct", column.distinct());
                print(column, "mean", column.mean());
                print(column, "deviation", column.deviation());
                column.quantiles().forEach(quantile -> print(column, "p" + quantile.percent(), quantile.value()));
            }
        }
    }

    private static void print(ColumnProfile column, String metric, Object value) {
        System.out.println(column.name() + "\t" + metric + "\t" + value);
    }

    @Override
    public void dataset(DatasetDefinition dataset) {
        datasets.add(dataset);
    }

    @Override
    public void failed(List<String> path, CairnException cause) {
        throw cause;
    }

    @Override
    public void containers(List<String> parent, List<ContainerDefinition> children) {}

    @Override
    public void datasetsListed(List<String> container) {}

    @Override
    public void skipped(List<String> path, String reason) {}
}
