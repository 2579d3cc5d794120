package io.cairn.ingest;

import io.cairn.connectors.databricks.DatabricksConnector;
import io.cairn.connectors.warehouse.WarehouseClient;
import io.cairn.core.Address;
import io.cairn.testing.warehouse.Vendor;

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
}
