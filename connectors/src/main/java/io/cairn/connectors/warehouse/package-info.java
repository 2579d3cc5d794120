/** What the connectors to cloud warehouses share: a driver kept apart, bulk listings, and histories that lag. */
@NullMarked
package io.cairn.connectors.warehouse;

import org.jspecify.annotations.NullMarked;
