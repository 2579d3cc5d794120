package io.cairn.catalog.search;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MatchingTest extends SearchFixture {
    @ParameterizedTest
    @ValueSource(
            strings = {"cust ord", "ord cust", "customerorders", "customer_orders", "CustomerOrders", "customerord"})
    void findsNamesByTheirWordsHoweverTheyAreJoined(String text) {
        store.add("s.customerOrders", "s.customer_orders", "s.stg_customer_orders", "s.customers", "s.orders");

        assertThat(find(text))
                .containsExactlyInAnyOrder("s.customerOrders", "s.customer_orders", "s.stg_customer_orders");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            HTTPServerLogs     | http log
            HTTPServerLogs     | server
            userIDs            | ids
            sales2024q1        | 2024
            Café_Größe         | cafe grosse
            cafe               | CAFÉ
            ΠΩΛΗΣΕΙΣ           | πωλήσεις
            Заказы_клиентов    | клиент
            顧客注文履歴       | 注文
            고객주문           | 주문
            ＯＲＤＥＲＳ       | orders
            customerorders     | customer_orders
            customerorders     | customer orders
            product_categories | category
            customer_address   | addresses
            "Order Details"    | order details
            "data/2024.csv"    | data/2024.csv
            "data/2024.csv"    | csv
            "%"                | %
            "a:b"              | a:b
            "say ""hi""\"      | s."say ""hi""\"
            """)
    void findsAName(String name, String text) {
        store.add("s." + name, "s.unrelated");

        assertThat(find(text)).containsExactly("s." + name);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"invoces", "invoicces", "invoises", "invocies", "nivoices", "paid invocies", "paidinvocies"})
    void forgivesOneTypo(String text) {
        store.add("s.paid_invoices", "s.unrelated");

        assertThat(find(text)).containsExactly("s.paid_invoices");
    }

    @Test
    void guessesAtTyposOnlyWhenNoNameMatches() {
        store.add("s.cart", "s.card", "s.invoices", "s.sales_2024");
        store.table("s.notes").described("About invoces").save();

        assertThat(find("cart")).containsExactly("s.cart");
        assertThat(find("invoces")).containsExactly("s.notes", "s.invoices");
        assertThat(find("inovcies")).isEmpty();
        assertThat(find("2025")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"refund", "company", "batches", "refunds of the companies", "REFUN", "refnuds"})
    void findsDescriptions(String text) {
        store.table("s.t").described("Refunds to companies, by batch.").save();
        store.table("s.u")
                .column("c", "A batch: refunds for companies")
                .columns("d")
                .save();

        assertThat(find(text)).containsExactly("s.t", "s.u.c");
    }

    @Test
    void findsPartlyQualifiedNames() {
        store.table("pg.shop.sales.orders").columns("customer_id", "total").save();
        store.table("pg.shop.sales.items").columns("order_id", "customer_id").save();
        store.table("pg.shop.archive.orders").columns("id").save();

        assertThat(find("sales.orders")).containsExactly("pg.shop.sales.orders");
        assertThat(find("pg.shop.SALES.\"orders\"")).containsExactly("pg.shop.sales.orders");
        assertThat(find("shop.orders")).containsExactly("pg.shop.sales.orders", "pg.shop.archive.orders");
        assertThat(find("orders.customer_id")).containsExactly("pg.shop.sales.orders.customer_id");
        assertThat(find("pg.shop.sales.orders.cust")).containsExactly("pg.shop.sales.orders.customer_id");
        assertThat(find("archive")).containsExactly("pg.shop.archive.orders");
        assertThat(find("items customer")).containsExactly("pg.shop.sales.items.customer_id");
        assertThat(find("sales.orders total")).containsExactly("pg.shop.sales.orders.total");
    }

    @Test
    void findsNestedFields() {
        store.table("s.people").columns("address", "address.city", "city").save();

        assertThat(find("address.city")).containsExactly("s.people.address.city");
        assertThat(find("s.people.address.city")).containsExactly("s.people.address.city");
        assertThat(find("people.city")).containsExactly("s.people.city", "s.people.address.city");
    }

    @Test
    void leavesOutColumnsThatMatchOnlyThroughTheirTable() {
        store.table("s.customer_orders")
                .columns("total", "customer_id", "order_date", "customer_order_number")
                .save();

        assertThat(find("customer orders"))
                .containsExactly("s.customer_orders", "s.customer_orders.customer_order_number");
    }

    @Test
    void findsNamesLongerThanALuceneTerm() {
        String huge = "é".repeat(40_000);
        store.table("s." + huge + "a")
                .described(huge)
                .tagged(huge)
                .ownedBy(huge)
                .columns(huge)
                .save();
        store.add("s." + huge + "b");

        assertThat(find(huge + "b")).containsExactly("s." + huge + "b");
        assertThat(search("eee").total()).isEqualTo(3);
        assertThat(search("tag:" + huge).total()).isEqualTo(1);
    }

    @Test
    void suggestsByNameAlone() {
        store.table("s.sales.customers").columns("customer_id", "name").save();
        store.table("s.sales.notes").described("On customers").save();

        assertThat(store.namesOf(index.suggest("cu", 5)))
                .containsExactly("s.sales.customers", "s.sales.customers.customer_id");
        assertThat(store.namesOf(index.suggest("custom", 1))).containsExactly("s.sales.customers");
        assertThat(store.namesOf(index.suggest("sales.", 5))).containsExactly("s.sales.notes", "s.sales.customers");
        assertThat(store.namesOf(index.suggest("customers.", 5))).contains("s.sales.customers.name");
        assertThat(index.suggest(" ", 5)).isEmpty();
    }
}
