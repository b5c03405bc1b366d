<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-fft-inspector-experiment">
    <comment>FFT Inspector experiment</comment>
    <sub-class-of type="application/zip"/>
    <icon name="fft-inspector"/>
    <glob pattern="*.fftexp"/>
  </mime-type>
</mime-info>
