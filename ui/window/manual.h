#pragma once

class QWidget;

namespace ffti {

/// Opens the pages of docs/, which are compiled into the program, in a window of their own.
void showManual(QWidget* window);

} // namespace ffti
