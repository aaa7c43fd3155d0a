@echo off
rem Double-click this on Windows. It installs uv if that is missing, and then runs: uv run start.py
setlocal
title blindpour
cd /d "%~dp0"

if /i "%PROCESSOR_ARCHITECTURE%"=="ARM64" (
  echo blindpour cannot run on Windows on ARM, as its statistics library, JAX, is not made for that.
  goto failed
)
if not exist start.py (
  echo Unpack the ZIP file first: right-click it, choose Extract All, and start this file in the new folder.
  goto failed
)

set "PATH=%PATH%;%USERPROFILE%\.local\bin"
uv --version >nul 2>&1
if errorlevel 1 (
  echo blindpour needs uv, a free program from astral.sh that fetches Python and the libraries.
  echo Press a key to install it for your user, or close this window.
  pause >nul
  powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
)
uv run start.py %*
if not errorlevel 1 exit /b 0

:failed
rem Or the window would close before anyone has read why.
pause
exit /b 1
