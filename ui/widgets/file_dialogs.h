#pragma once

#include <QStringList>

#include <functional>

class QMessageBox;
class QWidget;

// None of these blocks: each calls back if the user goes ahead.
namespace ffti {

void askFilesToOpen(QWidget& window, const std::function<void(const QStringList& paths)>& chosen);

void askFileToOpen(QWidget& window, const QString& title, const QStringList& filters,
                   const std::function<void(const QString& path)>& chosen);

/// The first pattern of the chosen filter supplies an extension that the user leaves out.
void askFileToSave(QWidget& window, const QString& title, const QString& suggestion, const QStringList& filters,
                   const std::function<void(const QString& path)>& chosen);

/// In plain text. Buttons may be added to it.
QMessageBox& warn(QWidget& window, const QString& text, const QString& detail);

/// Acts on that standard button once the box has gone, since an open box would keep the window from closing.
void onAnswer(QMessageBox& box, int button, QObject& receiver, const std::function<void()>& action);

} // namespace ffti
