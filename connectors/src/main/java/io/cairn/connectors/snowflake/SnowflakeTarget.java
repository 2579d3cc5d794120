package io.cairn.connectors.snowflake;

import io.cairn.connectors.load.LoadContext;
import io.cairn.connectors.load.TargetRequest;
import io.cairn.connectors.load.Write;
import io.cairn.connectors.warehouse.StagedWriter;
import io.cairn.connectors.warehouse.WarehouseTarget;
import io.cairn.core.Address;

/** A Snowflake table as the target of a load. */
final class SnowflakeTarget extends WarehouseTarget {
    SnowflakeTarget(Address address, TargetRequest request, LoadContext context) {
        super(SnowflakeLoads.open(address, true), request, context);
    }

    @Override
    protected StagedWriter writer(Write write) {
        return new SnowflakeWriter(this, write);
    }
}
