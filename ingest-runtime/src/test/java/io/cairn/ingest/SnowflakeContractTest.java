package io.cairn.ingest;

import io.cairn.connectors.snowflake.SnowflakeConnector;
import io.cairn.connectors.warehouse.WarehouseClient;
import io.cairn.core.Address;
import io.cairn.core.ErrorCode;
import io.cairn.testing.warehouse.Vendor;
import org.junit.jupiter.api.Test;

class SnowflakeContractTest extends WarehouseLoadContract {
    @Override
    Vendor vendor() {
        return Vendor.SNOWFLAKE;
    }

    @Override
    WarehouseClient connect(Address address) {
        return new SnowflakeConnector().connect(address);
    }

    @Override
    String decisiveStatement() {
        return "commit";
    }

    @Override
    String createStage() {
        warehouse.execute("create stage inbox");
        return "@public.inbox";
    }

    @Test
    void aNumberThatAVariantWouldRoundIsRefused() {
        into(MemoryTable.of("doc json").holding("[\"" + "7".repeat(40) + "\"]", "[" + "7".repeat(40) + "]"))
                .fails(ErrorCode.INVALID_VALUE)
                .hasMessageContaining("Row 2, column 'DOC'");
    }
}
