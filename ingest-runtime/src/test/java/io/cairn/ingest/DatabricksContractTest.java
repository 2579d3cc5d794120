package io.cairn.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.connectors.databricks.DatabricksConnector;
import io.cairn.connectors.warehouse.WarehouseClient;
import io.cairn.core.Address;
import io.cairn.testing.warehouse.StandIn;
import io.cairn.testing.warehouse.Vendor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DatabricksContractTest extends WarehouseLoadContract {
    @Override
    Vendor vendor() {
        return Vendor.DATABRICKS;
    }

    @Override
    WarehouseClient connect(Address address) {
        return new DatabricksConnector().connect(address);
    }

    @Override
    String decisiveStatement() {
        return "copy into";
    }

    @Override
    String createStage() {
        warehouse.execute("create volume inbox");
        return "/Volumes/" + String.join("/", warehouse.path("inbox"));
    }

    @Test
    void aLateClusteringColumnIsGivenStatistics() {
        StandIn standIn = warehouse.standIn();
        MemoryTable wide = MemoryTable.of(IntStream.rangeClosed(1, 40)
                        .mapToObj(number -> "n" + number + " int64")
                        .toArray(String[]::new))
                .holding(String.join("|", Collections.nCopies(40, "1")));
        stagedIn(into(wide), null, List.of("n35", "n2")).run();
        assertThat(standIn.received())
                .anyMatch(sql -> sql.endsWith(
                        "cluster by (`n35`, `n2`) tblproperties ('delta.dataSkippingNumIndexedCols' = '35')"));
    }

    @Test
    void aLoadCostsNoMoreStatementsThanTheOneBefore() {
        StandIn standIn = warehouse.standIn();
        TestPipeline pipeline = into(days("1|2031-02-04")).append();
        List<Integer> costs = new ArrayList<>();
        for (int run = 0; run < 3; run++) {
            int before = standIn.received().size();
            pipeline.run();
            costs.add(standIn.received().size() - before);
        }
        assertThat(costs.get(2)).isEqualTo(costs.get(1));
    }
}
