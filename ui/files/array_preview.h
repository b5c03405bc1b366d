#pragma once

#include "core/array/dataset.h"

#include <QTableWidget>

namespace ffti {

/// The first rows and columns of an array, to see that it was understood.
class ArrayPreview : public QTableWidget {
public:
    explicit ArrayPreview(QWidget* parent = nullptr);

    void setDataset(const Dataset& dataset);
};

} // namespace ffti
