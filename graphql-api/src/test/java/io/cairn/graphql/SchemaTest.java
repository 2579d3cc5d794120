package io.cairn.graphql;

import static org.assertj.core.api.Assertions.assertThat;

import graphql.language.AstPrinter;
import graphql.language.Node;
import graphql.schema.GraphQLArgument;
import graphql.schema.GraphQLEnumType;
import graphql.schema.GraphQLFieldDefinition;
import graphql.schema.GraphQLFieldsContainer;
import graphql.schema.GraphQLNamedSchemaElement;
import graphql.schema.GraphQLObjectType;
import graphql.schema.GraphQLSchema;
import graphql.schema.GraphQLTypeUtil;
import graphql.schema.idl.SchemaGenerator;
import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.ColumnProfile;
import io.cairn.catalog.model.Container;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.model.Direction;
import io.cairn.catalog.model.LineageOrigin;
import io.cairn.catalog.model.SchemaVersion;
import io.cairn.catalog.model.Tag;
import io.cairn.catalog.model.Understanding;
import io.cairn.core.schema.ContainerKind;
import io.cairn.core.schema.DatasetKind;
import io.cairn.core.schema.KeyDefinition;
import io.cairn.pipelines.runs.Note;
import io.cairn.pipelines.runs.RunStatus;
import io.cairn.pipelines.runs.Trigger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.springframework.graphql.execution.SchemaReport;

class SchemaTest extends ReadingSuite {
    private SchemaReport report;

    @BeforeAll
    void inspect() {
        Api.builder(shop.cairn())
                .inspectSchemaMappings(
                        inspector -> inspector
                                .classMapping("Container", Container.class)
                                .classMapping("Dataset", Dataset.class)
                                .classMapping("Column", Column.class),
                        found -> report = found)
                .build();
    }

    @Test
    void everyFieldHasAResolverAndEveryResolverAField() {
        assertThat(report.unmappedFields()).isEmpty();
        assertThat(report.unmappedRegistrations()).isEmpty();
        assertThat(report.unmappedArguments()).isEmpty();
        assertThat(report.skippedTypes()).isEmpty();
        assertThat(report.argumentNullnessErrors()).isEmpty();
        assertThat(report.fieldNullnessErrors()).isEmpty();
    }

    @Test
    void everyTypeFieldAndEnumValueIsDescribed() {
        List<GraphQLNamedSchemaElement> elements = new ArrayList<>();
        report.schema().getAllTypesAsList().stream()
                .filter(type -> !type.getName().startsWith("__"))
                .forEach(type -> {
                    elements.add(type);
                    if (type instanceof GraphQLFieldsContainer container) {
                        elements.addAll(container.getFieldDefinitions());
                    } else if (type instanceof GraphQLEnumType enumeration) {
                        elements.addAll(enumeration.getValues());
                    }
                });
        assertThat(elements)
                .isNotEmpty()
                .allSatisfy(element -> assertThat(element.getDescription())
                        .as(element.getName())
                        .isNotBlank());
    }

    @Test
    void enumsHaveTheValuesOfTheModel() {
        Map<String, Enum<?>[]> model = Map.ofEntries(
                Map.entry("TagOrigin", Tag.Origin.values()),
                Map.entry("TagDecision", Tag.Decision.values()),
                Map.entry("WithheldReason", ColumnProfile.Withheld.values()),
                Map.entry("ContainerKind", ContainerKind.values()),
                Map.entry("DatasetKind", DatasetKind.values()),
                Map.entry("KeyKind", KeyDefinition.Kind.values()),
                Map.entry("Direction", Direction.values()),
                Map.entry("LineageOrigin", LineageOrigin.values()),
                Map.entry("ColumnRole", io.cairn.catalog.model.ColumnRole.values()),
                Map.entry("Clause", io.cairn.catalog.model.Clause.values()),
                Map.entry("Understanding", Understanding.values()),
                Map.entry("SchemaChangeKind", SchemaVersion.ChangeKind.values()),
                Map.entry("NoteKind", Note.Kind.values()),
                Map.entry("RunTrigger", Trigger.values()),
                Map.entry("RunStatus", RunStatus.values()));
        model.forEach((name, values) -> assertThat(
                        report.schema().<GraphQLEnumType>getTypeAs(name).getValues())
                .extracting(value -> value.getName())
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of(values).map(Enum::name).toList()));
    }

    @Test
    @EnabledIfEnvironmentVariable(named = "CAIRN_REFERENCE_DATA", matches = ".+")
    void theFixedCoreIsUnchanged() throws IOException {
        String core = Files.readString(Path.of(System.getenv("CAIRN_REFERENCE_DATA"), "core.graphqls"));
        assertThat(facts(report.schema())).containsAll(facts(SchemaGenerator.createdMockedSchema(core)));
    }

    /** One line for each type, interface, field, argument and enum value. */
    private static List<String> facts(GraphQLSchema schema) {
        List<String> facts = new ArrayList<>();
        schema.getAllTypesAsList().forEach(type -> {
            String name = type.getName();
            facts.add(type.getClass().getSimpleName() + " " + name);
            if (type instanceof GraphQLObjectType object) {
                object.getInterfaces().forEach(parent -> facts.add(name + " implements " + parent.getName()));
            }
            if (type instanceof GraphQLFieldsContainer container) {
                for (GraphQLFieldDefinition field : container.getFieldDefinitions()) {
                    facts.add(name + "." + field.getName() + ": " + GraphQLTypeUtil.simplePrint(field.getType()));
                    field.getArguments().forEach(argument -> facts.add(name + "." + field.getName() + print(argument)));
                }
            }
            if (type instanceof GraphQLEnumType enumeration) {
                enumeration.getValues().forEach(value -> facts.add(name + "." + value.getName()));
            }
        });
        return facts;
    }

    private static String print(GraphQLArgument argument) {
        Object value = argument.getArgumentDefaultValue().getValue();
        return "(" + argument.getName() + ": " + GraphQLTypeUtil.simplePrint(argument.getType())
                + (value instanceof Node<?> literal ? " = " + AstPrinter.printAst(literal) : "") + ")";
    }
}
