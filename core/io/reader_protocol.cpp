#include "core/io/reader_protocol.h"

#include <QByteArrayList>
#include <QDataStream>
#include <QIODevice>

namespace ffti {

QByteArray serialised(const std::vector<Variable>& variables) {
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    for (const Variable& variable : variables) {
        for (const auto* text : {&variable.key, &variable.storedType, &variable.obstacle})
            out << QByteArray::fromStdString(*text);
        QByteArrayList notes;
        for (const std::string& note : variable.notes)
            notes << QByteArray::fromStdString(note);
        out << notes << QList<qint64>(variable.shape.begin(), variable.shape.end()) << variable.order << variable.type
            << variable.vectorsAreMatrices << variable.mayBeReversed << variable.isAlias;
    }
    return bytes;
}

std::vector<Variable> deserialisedVariables(const QByteArray& bytes) {
    std::vector<Variable> variables;
    for (QDataStream in(bytes); !in.atEnd();) {
        Variable& variable = variables.emplace_back();
        for (auto* text : {&variable.key, &variable.storedType, &variable.obstacle}) {
            QByteArray field;
            in >> field;
            *text = field.toStdString();
        }
        QByteArrayList notes;
        QList<qint64> shape;
        in >> notes >> shape >> variable.order >> variable.type >> variable.vectorsAreMatrices >>
            variable.mayBeReversed >> variable.isAlias;
        variable.shape.assign(shape.begin(), shape.end());
        for (const QByteArray& note : notes)
            variable.notes.push_back(note.toStdString());
    }
    return variables;
}

} // namespace ffti
